import { parentPort } from "node:worker_threads";
import { InputError, messageOf, type Problem } from "../common/errors.ts";
import { checkpointAt } from "./checkpoint.ts";
import { findRoutine, type Progress } from "./job.ts";
import { unpack } from "./send-once.ts";

export interface Call {
  id: number;
  module: string;
  name: string;
  input: unknown;
  backend: string;
  checkpointFile?: string;
}

/** An error loses its class between threads, so it travels as data. */
export type Reply = { output: unknown } | { failure: { message: string; stack?: string; problems?: Problem[] } };

export interface ProgressMessage {
  id: number;
  progress: Progress;
}

export default async function answer({ id, module, name, input, backend, checkpointFile }: Call): Promise<Reply> {
  try {
    const routine = await findRoutine(module, name);
    const progress = (progress: Progress): void => parentPort?.postMessage({ id, progress } satisfies ProgressMessage);
    return {
      output: await routine.run(unpack(input), { backend, checkpoint: checkpointAt(checkpointFile), progress }),
    };
  } catch (error) {
    const problems = error instanceof InputError ? error.problems : undefined;
    return { failure: { message: messageOf(error), stack: (error as Error | undefined)?.stack, problems } };
  }
}

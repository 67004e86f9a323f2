import type { Piscina } from "piscina";
import { InputError } from "../common/errors.ts";
import { checkpointAt } from "./checkpoint.ts";
import type { JobContext, Progress, Routine } from "./job.ts";
import { mapInputs } from "./map-inputs.ts";
import { pack } from "./send-once.ts";
import type { Call, ProgressMessage, Reply } from "./worker.ts";

export interface WorkerOptions {
  threads: number;
  backend: string;
}

/** Deep enough that one slow input leaves no core idle, and shallow enough that a failure ends the job soon. */
const QUEUED_PER_THREAD = 32;

type Listener = (progress: Progress) => void;

/** The worker threads. They start with the first call, so a fully cached run never pays for them. */
export class Workers {
  private readonly options: WorkerOptions;
  private readonly listeners = new Map<number, Listener>();
  private pool?: Promise<Piscina<Call, Reply>>;
  private calls = 0;

  constructor(options: WorkerOptions) {
    this.options = options;
  }

  /** What one job sees of the workers. */
  context(progress: Listener, checkpointFile?: string): JobContext {
    const offload = <Input, Output>(routine: Routine<Input, Output>, input: Input): Promise<Output> =>
      this.call(routine, input, progress, checkpointFile);
    const { threads, backend } = this.options;
    const checkpoint = checkpointAt(checkpointFile);
    let countedMaps = 0;
    const map: JobContext["map"] = (routine, inputs, counted) =>
      mapInputs(inputs, {
        work: (input) => offload(routine, input),
        ahead: QUEUED_PER_THREAD * threads,
        onProgress(finished) {
          if (counted) progress({ ...counted, done: Math.round((finished / inputs.length) * counted.total) });
        },
        checkpoint: counted && countedMaps++ === 0 ? checkpoint : undefined,
      });
    return { threads, backend, checkpoint, progress, offload, map };
  }

  async close(): Promise<void> {
    await (await this.pool)?.destroy();
  }

  private async call<Input, Output>(
    { module, name }: Routine<Input, Output>,
    input: Input,
    listener: Listener,
    checkpointFile?: string,
  ): Promise<Output> {
    this.pool ??= this.start();
    const id = this.calls++;
    this.listeners.set(id, listener);
    const call = { id, module, name, input: pack(input), backend: this.options.backend, checkpointFile };
    const reply = await (await this.pool).run(call).finally(() => this.listeners.delete(id));
    if ("output" in reply) return reply.output as Output;
    const { message, stack, problems } = reply.failure;
    throw problems ? new InputError(problems) : Object.assign(new Error(message), { stack });
  }

  private async start(): Promise<Piscina<Call, Reply>> {
    const { Piscina } = await import("piscina");
    const pool = new Piscina<Call, Reply>({
      filename: new URL("./worker.js", import.meta.url).href,
      minThreads: this.options.threads,
      maxThreads: this.options.threads,
      recordTiming: false,
      // Simulations are short-lived, and die cheaply in a roomy nursery.
      resourceLimits: { maxYoungGenerationSizeMb: 48 },
    });
    pool.on("message", ({ id, progress }: ProgressMessage) => this.listeners.get(id)?.(progress));
    // A worker that dies also rejects its call, which is where that is reported.
    pool.on("error", () => {});
    return pool;
  }
}

import { inTurn } from "./in-turn.ts";
import type { Checkpoint } from "./job.ts";

export interface Mapping<Input, Output> {
  work(input: Input): Promise<Output>;
  /** How many inputs may be under way at once. */
  ahead: number;
  /** Told how many inputs are done. */
  onProgress(finished: number): void;
  /** Keeps the outputs so far, so that an interrupted run does not work them out again. */
  checkpoint?: Checkpoint;
}

interface Saved<Output> {
  inputCount: number;
  outputs: Output[];
}

const CHECKPOINT_MS = 5000;
/** Saving grows with the outputs, and never takes more than this share of the time. */
const SAVING_SHARE = 0.02;

/** The outputs of all the inputs, in order. */
export async function mapInputs<Input, Output>(
  inputs: Input[],
  { work, ahead, onProgress, checkpoint }: Mapping<Input, Output>,
): Promise<Output[]> {
  const saved = checkpoint?.load<Saved<Output>>();
  const outputs = saved?.inputCount === inputs.length ? saved.outputs : [];
  let finished = outputs.length;
  let dueAt = performance.now() + CHECKPOINT_MS;
  const counting = async (input: Input): Promise<Output> => {
    const output = await work(input);
    onProgress(++finished);
    return output;
  };
  for await (const output of inTurn(inputs.slice(outputs.length), ahead, counting)) {
    outputs.push(output);
    const began = performance.now();
    if (!checkpoint || began < dueAt) continue;
    checkpoint.save({ inputCount: inputs.length, outputs } satisfies Saved<Output>);
    dueAt = performance.now() + Math.max(CHECKPOINT_MS, (performance.now() - began) / SAVING_SHARE);
  }
  return outputs;
}

import { times } from "../../common/lists.ts";
import { fromBytes, toBytes } from "../../engine/bytes.ts";
import { defineJob, defineRoutine, type JobContext } from "../../engine/job.ts";
import { Task } from "../../engine/task.ts";
import { randomStream } from "../../stats/random.ts";
import { type Example, emptyBatch, encodingFor, fillBatch, type OpenSource, rowsOf } from "../examples.ts";
import type { Batch, Blueprint } from "../network.ts";
import { sharedFloats } from "./board.ts";

/** Examples in serialised chunks. They are not yet encoded, so that every architecture can use them. */
export interface StoredExamples {
  count: number;
  chunks: Uint8Array[];
}

export interface Store<Input> {
  simulate(input: Input, simulations: number): Task<StoredExamples>;
  /** Encodes them all into shared memory. */
  encode(input: Input, examples: StoredExamples, blueprint: Blueprint, context: JobContext): Promise<Batch>;
}

const CHUNK = 500;

/** The simulations of offline training. */
export function defineStore<Input extends { seed: number }>(module: string, open: OpenSource<Input>): Store<Input> {
  type Order = Input & { training: { simulations: number } };
  type Encode = Input & { chunk: Uint8Array; blueprint: Blueprint; into: Batch };

  const simulateChunk = defineRoutine(module, "simulate examples", async (input: Order & { first: number }) => {
    const source = await open(input);
    const random = randomStream(input.seed, "stored", input.first);
    return toBytes(times(Math.min(CHUNK, input.training.simulations - input.first), () => source.draw(random)));
  });

  const simulate = defineJob(module, "store examples", async (input: Order, context) => {
    const count = input.training.simulations;
    const inputs = times(Math.ceil(count / CHUNK), (chunk) => ({ ...input, first: chunk * CHUNK }));
    return { count, chunks: await context.map(simulateChunk, inputs, { total: count, unit: "data sets" }) };
  });

  const encodeChunk = defineRoutine(module, "encode examples", async (input: Encode) => {
    const examples = fromBytes<Example[]>(input.chunk);
    fillBatch(input.into, encodingFor(input.blueprint.summary, await open(input)), (row) => examples[row]);
  });

  return {
    simulate: (input, simulations) =>
      new Task<StoredExamples>(simulate, "Simulate training data", { ...input, training: { simulations } }),
    async encode(input, { count, chunks }, blueprint, context) {
      const batch = emptyBatch(blueprint, count, sharedFloats);
      const rowsFor = (index: number): Batch => rowsOf(batch, index * CHUNK, Math.min(count, (index + 1) * CHUNK));
      await context.map(
        encodeChunk,
        chunks.map((chunk, index) => ({ ...input, chunk, blueprint, into: rowsFor(index) })),
      );
      return batch;
    },
  };
}

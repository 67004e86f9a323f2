import type { Typed } from "../common/schema.ts";
import type { DataSet } from "../experiment/data-set.ts";
import type { Encoding, Experiment } from "../experiment/experiment.ts";
import type { Random } from "../stats/random.ts";
import { type Batch, type Blueprint, summaryDefinition } from "./network.ts";

export interface Example {
  data: DataSet;
  /** For a posterior, values that are standard normal under the prior. For the classifier, 1 at the true class. */
  target: number[];
}

export type Encodings = Pick<Experiment, "features" | "sequence" | "set">;

/** What a network learns from. */
export interface ExampleSource extends Encodings {
  /** The length of each target. */
  targets: number;
  draw(random: Random): Example;
}

/** Brings a task's input to life, on a worker. */
export type OpenSource<Input> = (input: Input) => ExampleSource | Promise<ExampleSource>;

export function encodingFor(summary: Typed, encodings: Encodings): Encoding {
  const { reads } = summaryDefinition(summary);
  if (reads === "features") return encodings.features();
  return (reads === "set" && encodings.set?.()) || encodings.sequence();
}

export function sizeOf(shape: readonly number[]): number {
  return shape.reduce((size, length) => size * length, 1);
}

/** Room for `count` examples. `allocate` gives zeros. */
export function emptyBatch(
  { input, targets }: Blueprint,
  count: number,
  allocate = (length: number): Float32Array => new Float32Array(length),
): Batch {
  return { count, inputs: allocate(count * sizeOf(input)), targets: allocate(count * targets) };
}

/** A view of some of a batch's examples. */
export function rowsOf({ count, inputs, targets }: Batch, first: number, end: number): Batch {
  const part = (values: Float32Array): Float32Array =>
    values.subarray((first * values.length) / count, (end * values.length) / count);
  return { count: end - first, inputs: part(inputs), targets: part(targets) };
}

export function fillBatch(batch: Batch, encoding: Encoding, exampleAt: (row: number) => Example): Batch {
  const size = sizeOf(encoding.shape);
  batch.inputs.fill(0);
  for (let row = 0; row < batch.count; row++) {
    const { data, target } = exampleAt(row);
    encoding.encode(data, batch.inputs, row * size);
    for (let i = 0; i < target.length; i++) batch.targets[row * target.length + i] = target[i];
  }
  return batch;
}

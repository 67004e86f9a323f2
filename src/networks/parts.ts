import type { Tensor } from "@tensorflow/tfjs-core";
import type { Variant } from "../common/schema.ts";
import type { Random } from "../stats/random.ts";
import type { Weights } from "./weights.ts";

export type Layer = (input: Tensor) => Tensor;

/** Turns a batch of encoded data sets into `size` numbers each. */
export interface Summary {
  size: number;
  apply: Layer;
}

/** What `architecture.summary.type` names. */
export interface SummaryDefinition<Settings = Record<string, unknown>> extends Variant {
  /** Which of the experiment's encodings it takes. */
  reads: "features" | "sequence" | "set";
  pace: Pace;
  /** `shape` is that of one encoded data set. */
  build(settings: Settings, shape: number[], weights: Weights): Summary;
}

/** How a summary is trained by default. One that costs more for each data set gets fewer, in smaller batches. */
export interface Pace {
  /** Given the number that would suit the default summary. */
  simulations(budget: number): number;
  batchSize: number;
  /** The most data sets that a thread takes at once. */
  shardSize: number;
  learningRate: number;
}

/** Says something about a target, given a summary. */
export interface Head {
  /** Each example's loss. `targets` has a row for each. */
  loss(summaries: Tensor, targets: Tensor, random: Random): Tensor;
  /** For one data set: a posterior's draws, one after another, or a classifier's log probabilities. */
  answer(summary: Tensor, draws: number, random: Random): Promise<ArrayLike<number>>;
}

/** What `architecture.posterior.type` names, or the classifier. */
export interface HeadDefinition<Settings = Record<string, unknown>> extends Variant {
  build(settings: Settings, sizes: { summary: number; target: number }, weights: Weights): Head;
}

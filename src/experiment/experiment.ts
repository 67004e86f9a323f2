import type { TProperties } from "@sinclair/typebox";
import type { SpecContext, Typed } from "../common/schema.ts";
import type { Random } from "../stats/random.ts";
import type { DataSet } from "./data-set.ts";

export type Order = "shuffled" | "fixed" | "observed";

/** The parts of a spec that say what participants go through. */
export interface Procedure<Task = Record<string, unknown>, Design = unknown> {
  seed: number;
  task: Task & { order: Order };
  scenario: Typed;
  /** The distinct designs of the data, under `task.order: observed`. */
  designs?: Design[];
}

/** A kind of experiment: categorization with feedback, or items that fall into the categories of trees. */
export interface Paradigm<Task = Record<string, unknown>, Design = unknown, Data extends DataSet = DataSet> {
  name: "categorization" | "trees";
  /** The keys under `task:` that belong to it, beside `order`. */
  taskKeys: TProperties;
  /** Checks `task` and `scenario` and completes them in place. A named file is replaced by its content. */
  resolve(spec: Procedure<Task> & { data?: { features?: string[] } }, context: SpecContext): void | Promise<void>;
  /** What someone went through, without their responses. */
  designOf(data: Data, procedure: Procedure<Task>): Design;
  create(procedure: Procedure<Task, Design>): Experiment<Design, Data>;
}

export interface Experiment<Design = unknown, Data extends DataSet = DataSet> {
  drawDesign(random: Random): Design;
  designOf(data: Data): Design;
  /** What sets this data set apart from all that `drawDesign` can lead to, as a clause: "has 80 trials, not 64". */
  outside(data: Data): string | undefined;
  /** Inputs for a network, for models that bring none of their own. */
  features(): Encoding<Data>;
  /** A row for each trial (or person), for networks that read sequences or sets. Channel 0 is 1, and 0 on padding. */
  sequence(): Encoding<Data>;
  /** The distinct rows of `sequence`, with channel 0 counting each, for networks that ignore order. */
  set?(): Encoding<Data>;
  /** What predictive checks compare between real and simulated data. */
  profile: Profile<Data>;
  /** Facts about the design that belong in a report, such as how many labels the scenario changes. */
  describe(simulated: Data[]): string[];
}

/** Turns a data set into a network's input, in the same way for real and simulated data. Values are of order 1. */
export interface Encoding<Data extends DataSet = DataSet> {
  /** `[size]` for features, `[rows, channels]` for a sequence. */
  shape: number[];
  /** How many times as long as usual a trial takes to encode. Training makes do with fewer simulations for it. */
  cost?: number;
  /** Fills `into`, which holds zeros, from `offset` on. */
  encode(data: Data, into: Float32Array, offset: number): void;
}

export interface Profile<Data extends DataSet = DataSet> {
  /** The name of what is measured, such as "Cumulative accuracy" or "Rate". Values lie in [0, 1]. */
  measure: string;
  /** Names for the values, such as "hit". Without them, the values are a curve over trials. */
  labels?: string[];
  /** NaN where there is nothing to measure. Curves are as long as the data set. */
  of(data: Data): number[];
}

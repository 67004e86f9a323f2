import type { TObject } from "@sinclair/typebox";
import type { SpecContext, Typed } from "../common/schema.ts";
import type { Lazy } from "../engine/task.ts";
import type { DataSet, Participant } from "../experiment/data-set.ts";
import type { Encoding, Experiment, Paradigm, Procedure } from "../experiment/experiment.ts";
import type { Findings } from "../findings/findings.ts";
import type { Random } from "../stats/random.ts";
import type { ScaleName } from "../stats/scales.ts";
import type { LearnerSource } from "./learner.ts";

/** A value for every parameter, free or fixed, on its natural scale. */
export type Values = Record<string, number>;

/** A prior as text, or a number that fixes the parameter. */
export type Priors = Record<string, string | number>;

export interface Parameter {
  name: string;
  /** A few words for readers of the report, such as "error rate". */
  meaning: string;
  range: readonly [number, number];
  scale: ScaleName;
  /** Used when the spec gives none. A number marks a setting, which a prior turns into a parameter. */
  prior: string | number;
  /** Its value for the demo participant. */
  demo: number;
  /** Whether x and 1 − x are the same model, so that the parameter means the smaller of them. */
  folded?: boolean;
}

/** A posterior reads only what bears on the parameters. A classifier also reads where data depart from the model. */
export type FeatureScope = "narrow" | "broad";

/** A model gives parameters and a simulator. Whatever else it gives opens up further methods and checks. */
export interface Model<Design = unknown, Data extends DataSet = DataSet> {
  parameters: Parameter[];
  simulate(values: Values, design: Design, random: Random): Data;
  /** A trial-by-trial learner whose state can be copied, for SMC. */
  learner?: LearnerSource;
  /** For NUTS, quadrature and the checks that need a likelihood. */
  likelihood?(data: Data): Likelihood;
  /** Its own inputs for the default network, in place of the experiment's. `format` is given for a network of an older one. */
  features?(scope: FeatureScope, format?: number): Encoding<Data>;
  /** What it has to show about fitted participants, beside its parameters. */
  findings?(fitted: FittedParticipant<Data>[]): Findings;
  /** A score on which real people lie above most of the prior's simulations. Online training dwells on high scores. */
  lifelikeness?(data: Data): number;
  /** Sentences that a reader of its results must know. */
  notes?: string[];
}

export interface FittedParticipant<Data extends DataSet = DataSet> extends Participant<Data> {
  /** Each parameter's posterior draws. A fixed parameter has one. */
  draws: Record<string, ArrayLike<number>>;
}

/** Points hold every parameter, free or fixed, on its natural scale and in the order of `Model.parameters`. */
export interface Likelihood {
  /** Returns the log likelihood, and overwrites `gradient` with its derivatives. */
  logDensity(point: Float64Array, gradient: Float64Array): number;
  /** Each observation's log likelihood given all the others. For trials, one each, and 0 for a missed one. */
  pointwise(point: Float64Array): Float64Array;
  /** For trials, each one's log likelihood given the earlier ones, and 0 for a missed one. */
  stepwise?(point: Float64Array): Float64Array;
}

/** Everything that decides what simulated participants look like. Plain data, so it can be hashed and sent. */
export interface Setup<Settings = Record<string, unknown>> extends Procedure {
  model: Typed<Settings>;
  priors: Priors;
}

/** What `model.type` names. */
export interface ModelDefinition<Settings = Record<string, unknown>> {
  type: string;
  /** A `section` of the keys under `model:`. */
  settings: TObject;
  paradigm: Paradigm;
  /** `inference.method` when the spec gives none. */
  defaultMethod(settings: Settings): string;
  /** Runs before the paradigm's `resolve`. Replaces a named file by its content, in place. */
  load?(spec: Setup<Settings>, context: SpecContext): void | Promise<void>;
  /** Runs after it. Checks the settings against the task, and completes them in place. */
  resolve?(spec: Setup<Settings>, context: SpecContext): void;
  /** Further settings, which tasks work out. The model has them on a worker, but not while a run is planned. */
  provide?(setup: Setup<Settings>): Record<string, Lazy<unknown>>;
  /** Runs whenever a spec is read, so anything costly waits until it is first used. */
  create(settings: Settings, experiment: Experiment): Model | Promise<Model>;
}

import type { TObject } from "@sinclair/typebox";
import type { WorkContext } from "../engine/job.ts";
import type { Lazy } from "../engine/task.ts";
import type { DataSet } from "../experiment/data-set.ts";
import type { Files } from "../findings/findings.ts";
import type { Setup } from "../models/model.ts";
import type { Study } from "../models/study.ts";
import type { Convergence } from "../stats/convergence.ts";
import type { NutsSample } from "../stats/nuts/sample.ts";
import type { Random } from "../stats/random.ts";
import type { LearningSettings } from "./npe/settings.ts";

/** One participant's posterior. */
export interface Fit {
  /** The method that gave it. */
  method: string;
  /** For each free parameter in order, equally weighted draws on the natural scale. */
  draws: Float64Array[];
  /** Why this fit should not be trusted, in a few plain words. */
  flag?: string;
  /** log p(data), with its Monte Carlo error. */
  evidence?: { log: number; se: number };
  /** log p(response | earlier responses) on each trial, and 0 for a missed one. */
  stepwise?: Float64Array;
  /** The Monte Carlo error of the least certain posterior mean, in posterior SDs, if more draws would not shrink it. */
  error?: number;
  /** From the audit, for the participants whom it reached. */
  gap?: Gap;
  /** From a method that runs chains. `draws` then holds them thinned, one after another. */
  mcmc?: ChainReport;
}

/** How far a network's posterior lay from an exact one. */
export interface Gap {
  /** The exact method. */
  method: string;
  /** The exact fit's own error in posterior SDs, and whether it could be trusted. */
  error: number;
  isSettled: boolean;
  /** For each free parameter in order. Intervals are the 5%, 50% and 95% quantiles. */
  parameters: { distance: number; networkInterval: number[]; exactInterval: number[] }[];
}

export function flagged(fit: Fit, reason: string): Fit {
  return { ...fit, flag: fit.flag ? `${fit.flag}; ${reason}` : reason };
}

/** How a fit's chains behaved, judged on all their iterations after the warm-up. */
export interface ChainReport extends Omit<NutsSample, "draws"> {
  chains: number;
  /** Of all chains together. */
  iterations: number;
  /** For each free parameter in order. */
  parameters: Convergence[];
}

export interface Request {
  data: DataSet;
  /** A stream of its own, so that its fit does not depend on the rest. */
  random: Random;
  /** Draws from a rough posterior, where an exact method may start looking. */
  guess?: Fit["draws"];
}

export type Fitter = (batch: Request[], draws: number) => Fit[] | Promise<Fit[]>;

/** What `inference.method` names. */
export interface Method<Settings = Record<string, unknown>, Trained = unknown> {
  name: string;
  /** A `section` of the keys under `inference.<name>:`, if it has any. */
  settings?: TObject;
  /** Whether it converges on the true posterior. */
  exact: boolean;
  /** How many data sets a worker takes at a time: about a tenth of a second's work, or 1. */
  batchSize: number;
  /** Why it cannot fit this model, as a clause: "needs a likelihood, which this model does not give". */
  unavailable(study: Study): string | undefined;
  /**
   * Cheaper settings that aim at this error in posterior SDs, for an exact method whose effort can vary. They give up
   * after `patience` times the effort that this usually takes.
   */
  roughly?(settings: Settings, error: number, patience: number): Settings;
  /** The work done once for all participants, if there is any. */
  train?(setup: Setup, settings: LearningSettings, study: Study): Lazy<Trained>;
  /** How what was trained is kept in a run's `network/` folder, and read back by `infer`. */
  storage?: { save(trained: Trained): Files; load(read: (name: string) => Buffer): Trained };
  /** Runs on a worker. */
  createFitter(
    input: { study: Study; settings: Settings; trained: Trained },
    context: WorkContext,
  ): Fitter | Promise<Fitter>;
}

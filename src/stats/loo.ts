import { sum, variance } from "./describe.ts";
import { psis } from "./psis.ts";
import { logSumExp } from "./special.ts";

export interface LeftOut {
  /** log p(observation | all the others). */
  elpd: number;
  /** How much better the observation is predicted when it is left in: its share of the effective parameters. */
  penalty: number;
  paretoK: number;
  /** Whether `elpd` can be trusted. */
  reliable: boolean;
}

/** PSIS-LOO for one observation, from its log likelihood at each posterior draw. */
export function leaveOut(logLikelihoods: Float64Array): LeftOut {
  const { logWeights, paretoK, reliable } = psis(logLikelihoods.map((value) => -value));
  const elpd = logSumExp(logWeights.map((logWeight, draw) => logWeight + logLikelihoods[draw]));
  const penalty = logSumExp(logLikelihoods) - Math.log(logLikelihoods.length) - elpd;
  return { elpd, penalty, paretoK, reliable };
}

/** The sum of pointwise values, with its standard error. */
export function totalOf(pointwise: ArrayLike<number>): { estimate: number; se: number } {
  return { estimate: sum(pointwise), se: Math.sqrt(pointwise.length * variance(pointwise)) };
}

import { ascendingOrder } from "./ranks.ts";
import { logSumExp } from "./special.ts";

export interface SmoothedWeights {
  /** Normalised: their exponentials sum to 1. */
  logWeights: Float64Array;
  /**
   * The shape of the weights' tail; above 0.7 they are unreliable. −∞ when the largest ratios are all equal, so
   * that there is no tail, and ∞ when too few draws carry weight to tell.
   */
  paretoK: number;
  /** 1 / Σw²: how many equally weighted draws they are worth. */
  effectiveDraws: number;
  /** Whether k is small enough, or the weights are so nearly alike that their tail does no harm. */
  reliable: boolean;
}

export const RELIABLE_PARETO_K = 0.7;
const SHORTEST_TAIL = 5;

/**
 * Pareto-smoothed importance sampling (Vehtari, Simpson, Gelman, Yao and Gabry 2024). A ratio may be −∞.
 * `efficiency` is the draws' effective size over their number: correlated draws need a longer tail.
 */
export function psis(logRatios: ArrayLike<number>, efficiency = 1): SmoothedWeights {
  const tailLength = Math.ceil(Math.min(logRatios.length / 5, 3 * Math.sqrt(logRatios.length / efficiency)));
  const logWeights = new Float64Array(logRatios);
  const paretoK = tailLength < SHORTEST_TAIL ? Infinity : smoothTail(logWeights, tailLength);
  const logTotal = logSumExp(logWeights);
  let squares = 0;
  for (let i = 0; i < logWeights.length; i++) {
    logWeights[i] -= logTotal;
    squares += Math.exp(2 * logWeights[i]);
  }
  const effectiveDraws = 1 / squares || 0;
  const reliable = paretoK <= RELIABLE_PARETO_K || effectiveDraws > logWeights.length / 2;
  return { logWeights, paretoK, effectiveDraws, reliable };
}

/** Replaces the largest values by the quantiles of a generalised Pareto distribution, and returns its shape. */
function smoothTail(logWeights: Float64Array, length: number): number {
  const order = ascendingOrder(logWeights);
  const tail = order.subarray(-length);
  const largest = logWeights[tail[length - 1]];
  if (!Number.isFinite(largest)) return Infinity;
  const cutoff = Math.exp(logWeights[order[order.length - length - 1]] - largest);
  if (Math.exp(logWeights[tail[0]] - largest) > 1 - 1e-12) return -Infinity;
  const { shape, scale } = fitPareto(Float64Array.from(tail, (draw) => Math.exp(logWeights[draw] - largest) - cutoff));
  if (!Number.isFinite(shape)) return Infinity;
  tail.forEach((draw, place) => {
    const excess = (scale * Math.expm1(-shape * Math.log1p(-(place + 0.5) / length))) / shape;
    logWeights[draw] = largest + Math.min(0, Math.log(cutoff + excess));
  });
  return shape;
}

/** Zhang and Stephens's (2009) estimate from ascending values, with the shape drawn weakly towards 0.5. */
function fitPareto(excesses: Float64Array): { shape: number; scale: number } {
  const count = excesses.length;
  const shapeAt = (theta: number): number => excesses.reduce((total, x) => total + Math.log1p(-theta * x), 0) / count;
  const quartile = excesses[Math.floor(count / 4 + 0.5) - 1];
  const size = 30 + Math.floor(Math.sqrt(count));
  const thetas = new Float64Array(size).map(
    (_, j) => 1 / excesses[count - 1] + (1 - Math.sqrt(size / (j + 0.5))) / (3 * quartile),
  );
  const profile = thetas.map((theta) => {
    const shape = shapeAt(theta);
    return count * (Math.log(-theta / shape) - shape - 1);
  });
  const logTotal = logSumExp(profile);
  const theta = thetas.reduce((total, value, j) => total + value * Math.exp(profile[j] - logTotal), 0);
  const shape = shapeAt(theta);
  return { shape: (count * shape + 5) / (count + 10), scale: -shape / theta };
}

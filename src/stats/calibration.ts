import { times } from "../common/lists.ts";
import {
  covariance,
  evenlySpaced,
  mean,
  median,
  quantileOfSorted,
  sorted,
  standardError,
  variance,
} from "./describe.ts";
import type { Random } from "./random.ts";
import { clamp } from "./special.ts";
import { rankAmong } from "./uniformity.ts";

/** The central intervals whose coverage is measured. */
export const LEVELS = evenlySpaced(0.005, 0.995, 20);

/** One posterior of one parameter, set against the true value. */
export interface Score {
  truth: number;
  mean: number;
  variance: number;
  q05: number;
  q95: number;
  /** How many draws lie below the truth. */
  rank: number;
  /** How many of `LEVELS` give an interval too narrow to hold the truth. */
  levelsMissed: number;
}

export interface Moments {
  mean: number;
  variance: number;
}

export function scoreDraws(draws: ArrayLike<number>, truth: number, random: Random): Score {
  const ascending = sorted(draws);
  const misses = (level: number): boolean =>
    truth < quantileOfSorted(ascending, (1 - level) / 2) || truth > quantileOfSorted(ascending, (1 + level) / 2);
  const rank = rankAmong(ascending, truth, random);
  return {
    truth,
    mean: mean(ascending),
    variance: variance(ascending),
    q05: quantileOfSorted(ascending, 0.05),
    q95: quantileOfSorted(ascending, 0.95),
    rank,
    levelsMissed: LEVELS.filter(misses).length,
  };
}

/**
 * TARP (Lemos et al., 2023): how many draws lie nearer than the truth to a random point, across all parameters at once.
 * It is uniform for a correct joint posterior. `scales` put the parameters in comparable units.
 */
export function jointRank(draws: ArrayLike<number>[], truth: number[], scales: Moments[], random: Random): number {
  const distances = new Float64Array(draws[0].length);
  let truthsDistance = 0;
  scales.forEach(({ mean, variance }, parameter) => {
    const point = mean + Math.sqrt(variance) * random.normal();
    const column = draws[parameter];
    for (let draw = 0; draw < distances.length; draw++) distances[draw] += (column[draw] - point) ** 2 / variance;
    truthsDistance += (truth[parameter] - point) ** 2 / variance;
  });
  return rankAmong(distances, truthsDistance, random);
}

/** For each of `LEVELS`, the share of intervals that hold the truth. */
export function empiricalCoverage(scores: Score[]): number[] {
  return times(LEVELS.length, (level) => mean(scores.map(({ levelsMissed }) => Number(levelsMissed <= level))));
}

export function calibrationError(scores: Score[]): number {
  return median(empiricalCoverage(scores).map((coverage, level) => Math.abs(coverage - LEVELS[level])));
}

/** The draws' median RMS distance from the truth, over the same for draws from the prior. */
export function nrmse(scores: Score[], prior: Moments): number {
  const distance = ({ mean, variance }: Moments, truth: number): number => Math.sqrt(variance + (mean - truth) ** 2);
  return (
    median(scores.map((score) => distance(score, score.truth))) /
    median(scores.map(({ truth }) => distance(prior, truth)))
  );
}

export function posteriorContraction(scores: Score[], prior: Moments): number {
  return median(scores.map(({ variance }) => clamp(1 - variance / prior.variance, 0, 1)));
}

export function zScore({ mean, truth, variance }: Score): number {
  return (mean - truth) / Math.sqrt(variance);
}

/**
 * The squared errors of the best straight line from any one statistic to the truth. No correct posterior does worse on
 * average, because it has seen all the data. Without a usable statistic, the line is flat.
 */
export function baselineErrors(truths: number[], statistics: number[][]): number[] {
  const centre = mean(truths);
  const candidates = statistics.map((values) => {
    const [middle, slope] = [mean(values), covariance(values, truths) / variance(values)];
    return truths.map((truth, set) => (truth - centre - slope * (values[set] - middle)) ** 2);
  });
  const flat = truths.map((truth) => (truth - centre) ** 2);
  return candidates.reduce((best, errors) => (mean(errors) < mean(best) ? errors : best), flat);
}

/** Whether the values' mean is above `margin`, and above zero by four standard errors. */
export function isClearlyAbove(values: number[], margin: number): boolean {
  return values.length >= 20 && mean(values) > Math.max(margin, 4 * standardError(values));
}

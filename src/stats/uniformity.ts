import { times } from "../common/lists.ts";
import { logBinomialCdf, logBinomialTail, poissonProbability } from "./count-probabilities.ts";
import type { Random } from "./random.ts";

/** How far N ranks, each from 0 to S, are from uniform: the ECDF test of Säilynoja, Bürkner and Vehtari (2022). */
export interface Uniformity {
  /** N. */
  count: number;
  /** For j from 0 to S + 1: how many ranks are below j, and the simultaneous 95% band for that number. */
  below: number[];
  band: Band;
  /** ln(γ/γ₀). Negative when the ranks leave the band. */
  logGamma: number;
  /** The chance that uniform ranks stray at least as far. */
  pValue: number;
  /** The largest distance between the ranks' ECDF and the uniform one. */
  gap: number;
}

interface Band {
  lower: number[];
  upper: number[];
}

/** How many draws lie below the truth, with ties broken at random. */
export function rankAmong(draws: ArrayLike<number>, truth: number, random: Random): number {
  let [below, tied] = [0, 0];
  for (let i = 0; i < draws.length; i++) {
    if (draws[i] < truth) below++;
    else if (draws[i] === truth) tied++;
  }
  return below + random.below(tied + 1);
}

/** `draws` is S, the highest possible rank. For values in [0, 1), pass floor(value · (S + 1)). */
export function runUniformity(ranks: ArrayLike<number>, draws: number): Uniformity {
  const count = ranks.length;
  const below = new Array<number>(draws + 2).fill(0);
  for (let i = 0; i < count; i++) below[ranks[i] + 1]++;
  let [observed, gap] = [Infinity, 0];
  for (let j = 1; j <= draws + 1; j++) below[j] += below[j - 1];
  for (let j = 1; j <= draws; j++) {
    const z = j / (draws + 1);
    observed = Math.min(observed, logBinomialCdf(below[j], count, z), logBinomialTail(below[j], count, z));
    gap = Math.max(gap, Math.abs(below[j] / count - z));
  }
  const critical = criticalLogTail(count, draws);
  // Where it is tiny, the union bound is closer than the subtraction from 1 can get.
  const bound = 2 * draws * Math.exp(observed);
  const pValue = bound < 1e-8 ? bound : chanceOfLeaving(bandOf(observed + 1e-9, count, draws), count);
  return { count, below, band: bandOf(critical, count, draws), logGamma: observed - critical, pValue, gap };
}

const criticalValues = new Map<string, number>();

/** ln(γ₀/2): the smallest log tail of uniform ranks is below this 5% of the time. */
function criticalLogTail(count: number, draws: number): number {
  const key = `${count} ${draws}`;
  const known = criticalValues.get(key);
  if (known !== undefined) return known;
  let [low, high] = [Math.log(0.025 / draws), 0];
  while (high - low > 0.004) {
    const middle = (low + high) / 2;
    if (chanceOfLeaving(bandOf(middle, count, draws), count) > 0.05) high = middle;
    else low = middle;
  }
  criticalValues.set(key, low);
  return low;
}

/** The counts whose binomial tails are both at least exp(`logTail`). Either edge only rises with j. */
function bandOf(logTail: number, count: number, draws: number): Band {
  const [lower, upper] = [[0], [0]];
  for (let j = 1, least = 0, most = 0; j <= draws; j++) {
    const z = j / (draws + 1);
    while (least < count && logBinomialCdf(least, count, z) < logTail) least++;
    while (most < count && logBinomialTail(most + 1, count, z) >= logTail) most++;
    lower.push(least);
    upper.push(most);
  }
  return { lower: [...lower, count], upper: [...upper, count] };
}

/** Exact, because the counts of uniform ranks are independent Poisson counts, conditioned on their total. */
function chanceOfLeaving({ lower, upper }: Band, count: number): number {
  const rate = count / (lower.length - 1);
  const step = times(Math.ceil(rate + 8 * Math.sqrt(rate) + 7), (k) => poissonProbability(k, rate));
  let [inside, next] = [new Float64Array(count + 1), new Float64Array(count + 1)];
  inside[0] = 1;
  for (let j = 1; j < lower.length; j++) {
    for (let to = lower[j]; to <= upper[j]; to++) {
      let total = 0;
      const last = Math.min(to, upper[j - 1]);
      for (let from = Math.max(lower[j - 1], to - step.length + 1); from <= last; from++) {
        total += inside[from] * step[to - from];
      }
      next[to] = total;
    }
    [inside, next] = [next, inside];
  }
  return Math.max(0, 1 - inside[count] / poissonProbability(count, count));
}

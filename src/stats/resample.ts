import { sum } from "./describe.ts";
import type { Random } from "./random.ts";

/** `count` ascending indexes, each appearing in proportion to its weight, to within one. */
export function systematicResample(weights: ArrayLike<number>, count: number, random: Random): Int32Array {
  const chosen = new Int32Array(count);
  const step = sum(weights) / count;
  const start = random.uniform();
  let index = 0;
  let reached = weights[0];
  for (let pick = 0; pick < count; pick++) {
    while (reached < (start + pick) * step && index < weights.length - 1) reached += weights[++index];
    chosen[pick] = index;
  }
  return chosen;
}

/** `count` of the draws, evenly spaced. */
export function thinned(draws: ArrayLike<number>, count: number): Float64Array {
  return new Float64Array(count).map((_, draw) => draws[Math.floor((draw * draws.length) / count)]);
}

/** Each of `count` parents' total weight among their offspring. */
export function handedBack(weights: ArrayLike<number>, parents: Int32Array, count: number): Float64Array<ArrayBuffer> {
  const totals = new Float64Array(count);
  for (let i = 0; i < parents.length; i++) totals[parents[i]] += weights[i];
  return totals;
}

import { times } from "../common/lists.ts";
import { evenlySpaced, quantiles, sd } from "./describe.ts";

type Interval = readonly [number, number];

/** How many values fall in each of `bins` equal bins. The last bin includes its upper end. */
export function binCounts(values: ArrayLike<number>, [lowest, highest]: Interval, bins: number): number[] {
  const counts = new Array<number>(bins).fill(0);
  for (let i = 0; i < values.length; i++) {
    if (!(values[i] >= lowest && values[i] <= highest)) continue;
    counts[Math.min(bins - 1, Math.floor(((values[i] - lowest) / (highest - lowest)) * bins) || 0)]++;
  }
  return counts;
}

const GRID = 96;

/**
 * A Gaussian kernel density with Silverman's bandwidth, over the part of `bounds` that the draws reach.
 * Mass that would spill past a bound is reflected, so the density does not sag there.
 */
export function kernelDensity(draws: ArrayLike<number>, bounds: Interval): { x: number; y: number }[] {
  const [least, lower, upper, most] = quantiles(draws, [0, 0.25, 0.75, 1]);
  const spread = Math.min(sd(draws), (upper - lower) / 1.34) || sd(draws) || Math.abs(most) * 1e-3 || 1e-3;
  const bandwidth = 0.9 * spread * draws.length ** -0.2;
  const [from, to] = [Math.max(bounds[0], least - 3 * bandwidth), Math.min(bounds[1], most + 3 * bandwidth)];
  if (!(to > from)) return [];
  const step = (to - from) / GRID;
  const counts = binCounts(draws, [from, to], GRID);
  const width = Math.max(bandwidth / step, 0.6);
  // Grid point g lies g − b − 0.5 steps from the middle of bin b.
  const kernel = times(2 * GRID + 1, (offset) => Math.exp(-0.5 * ((offset + 0.5) / width) ** 2));
  const scale = 1 / (draws.length * step * width * Math.sqrt(2 * Math.PI));
  return evenlySpaced(from, to, GRID + 1).map((x, at) => {
    let total = 0;
    for (let bin = 0; bin < GRID; bin++) {
      const direct = kernel[at > bin ? at - bin - 1 : bin - at];
      total += counts[bin] * (direct + kernel[at + bin] + kernel[2 * GRID - at - bin - 1]);
    }
    return { x, y: total * scale };
  });
}

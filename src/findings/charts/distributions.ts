import { binCounts, kernelDensity } from "../../stats/density.ts";
import { quantiles } from "../../stats/describe.ts";
import type { Axis } from "./axes.ts";
import { band, bars, type Layer, line, type Style } from "./layers.ts";

/**
 * A smooth density of draws along `axis` (of their logarithm, on a log axis), as a line with light shading.
 * The axis's domain counts as a bound of the draws.
 */
export function density(draws: ArrayLike<number>, axis: Axis, style: Style = {}): Layer[] {
  const [onAxis, back] = axis.log ? [Math.log, Math.exp] : [Number, Number];
  const [from, to] = axis.domain ? axis.domain.map(onAxis) : [-Infinity, Infinity];
  const curve = kernelDensity(Float64Array.from(draws).map(onAxis), [from, to]).map(({ x, y }) => ({ x: back(x), y }));
  const shading = curve.map(({ x, y }) => ({ x, low: 0, high: y }));
  return [band(shading, { opacity: 0.15, ...style }), line(curve, { ...style, opacity: 1 })];
}

/** Counts in equal bins over `range`, which is by default the values' own. */
export function histogram(
  values: ArrayLike<number>,
  { bins = 20, range = extent(values), ...style }: Style & { bins?: number; range?: readonly [number, number] } = {},
): Layer {
  const edge = (bin: number): number => range[0] + ((range[1] - range[0]) * bin) / bins;
  const counted = binCounts(values, range, bins).map((y, bin) => ({ x: edge(bin), x2: edge(bin + 1), y }));
  return bars(counted, style);
}

/** A domain that holds all the values, or all but `tail` of them at each end. */
export function extent(values: ArrayLike<number>, tail = 0): [number, number] {
  const [from, to] = quantiles(values, [tail, 1 - tail]);
  return [from, to];
}

import { kernelDensity } from "../../stats/density.ts";
import { evenlySpaced, quantiles } from "../../stats/describe.ts";
import { type Distribution, logDensityAt } from "../../stats/distributions.ts";
import { clamp } from "../../stats/special.ts";
import type { Axis } from "./axes.ts";
import { band, type Layer, line, type Style } from "./layers.ts";

/**
 * A smooth density of draws along `axis` (of their logarithm, on a log axis), as a line with light shading.
 * The axis's domain counts as a bound of the draws.
 */
export function density(draws: ArrayLike<number>, axis: Axis, style: Style = {}): Layer[] {
  return shaded(densityCurve(draws, axis), style);
}

/** The densities of many sets of draws, as plain lines of one colour. */
export function densities(sets: ArrayLike<number>[], axis: Axis, style: Style = {}): Layer {
  return line(
    sets.flatMap((draws, group) => densityCurve(draws, axis).map((point) => ({ ...point, group }))),
    style,
  );
}

/** Like `density`, for a known distribution such as a prior. */
export function exactDensity(distribution: Distribution, axis: Axis, style: Style = {}): Layer[] {
  const [onAxis, back] = transformsOf(axis);
  const domain = axis.domain ?? [distribution.quantile(0.005), distribution.quantile(0.995)];
  const curve = evenlySpaced(onAxis(domain[0]), onAxis(domain[1]), 100)
    .map((at) => clamp(back(at), domain[0], domain[1]))
    .map((x) => ({ x, y: Math.exp(logDensityAt(distribution, x)) * (axis.log ? x : 1) }));
  return shaded(
    curve.filter(({ y }) => Number.isFinite(y)),
    style,
  );
}

/** A domain that holds all the values, or all but `tail` of them at each end. */
export function extent(values: ArrayLike<number>, tail = 0): [number, number] {
  const [from, to] = quantiles(values, [tail, 1 - tail]);
  return [from, to];
}

type Curve = { x: number; y: number }[];

function densityCurve(draws: ArrayLike<number>, axis: Axis): Curve {
  const [onAxis, back] = transformsOf(axis);
  const [from, to] = axis.domain ? axis.domain.map(onAxis) : [-Infinity, Infinity];
  return kernelDensity(Float64Array.from(draws).map(onAxis), [from, to]).map(({ x, y }) => ({ x: back(x), y }));
}

function transformsOf({ log }: Axis): ((value: number) => number)[] {
  return log ? [Math.log, Math.exp] : [Number, Number];
}

function shaded(curve: Curve, style: Style): Layer[] {
  const shading = curve.map(({ x, y }) => ({ x, low: 0, high: y }));
  return [band(shading, { opacity: 0.15, ...style }), line(curve, { ...style, opacity: 1 })];
}

import { SCALES, type Scale } from "./scales.ts";
import {
  clamp,
  incompleteBeta,
  incompleteGamma,
  inverseIncompleteBeta,
  inverseIncompleteGamma,
  LOG_ROOT_TWO_PI,
  logGamma,
  normalCdf,
  normalQuantile,
} from "./special.ts";

/** A continuous distribution. Its functions of x are defined inside `support`; see `logDensityAt` for any x. */
export interface Distribution {
  support: readonly [number, number];
  logDensity(x: number): number;
  /** d logDensity / dx. */
  slope(x: number): number;
  cdf(x: number): number;
  quantile(level: number): number;
}

export function logDensityAt(distribution: Distribution, x: number): number {
  const value = isInside(distribution, x) ? distribution.logDensity(x) : -Infinity;
  // At the very end of a support the formulas can meet ∞ − ∞.
  return Number.isNaN(value) ? -Infinity : value;
}

export function cdfAt(distribution: Distribution, x: number): number {
  const [lowest, highest] = distribution.support;
  if (x <= lowest) return 0;
  return x >= highest ? 1 : distribution.cdf(x);
}

export function normal(mean: number, sd: number): Distribution {
  const logScale = Math.log(sd) + LOG_ROOT_TWO_PI;
  return {
    support: [-Infinity, Infinity],
    logDensity: (x) => -0.5 * ((x - mean) / sd) ** 2 - logScale,
    slope: (x) => (mean - x) / (sd * sd),
    cdf: (x) => normalCdf((x - mean) / sd),
    quantile: (level) => mean + sd * normalQuantile(level),
  };
}

export function uniform(lowest: number, highest: number): Distribution {
  const width = highest - lowest;
  return {
    support: [lowest, highest],
    logDensity: () => -Math.log(width),
    slope: () => 0,
    cdf: (x) => (x - lowest) / width,
    quantile: (level) => lowest + level * width,
  };
}

export function beta(a: number, b: number): Distribution {
  const logScale = logGamma(a) + logGamma(b) - logGamma(a + b);
  return {
    support: [0, 1],
    logDensity: (x) => (a - 1) * Math.log(x) + (b - 1) * Math.log1p(-x) - logScale,
    slope: (x) => (a - 1) / x - (b - 1) / (1 - x),
    cdf: (x) => incompleteBeta(x, a, b),
    quantile: (level) => inverseIncompleteBeta(level, a, b),
  };
}

export function gamma(shape: number, rate: number): Distribution {
  const logScale = logGamma(shape) - shape * Math.log(rate);
  return {
    support: [0, Infinity],
    logDensity: (x) => (shape - 1) * Math.log(x) - rate * x - logScale,
    slope: (x) => (shape - 1) / x - rate,
    cdf: (x) => incompleteGamma(rate * x, shape),
    quantile: (level) => inverseIncompleteGamma(level, shape) / rate,
  };
}

export function logUniform(lowest: number, highest: number): Distribution {
  // The ends are restated because exp(log(x)) is not always x.
  return { ...onScale(SCALES.log, uniform(Math.log(lowest), Math.log(highest))), support: [lowest, highest] };
}

/** The distribution of x when scale.unconstrain(x) follows `base`. */
export function onScale(scale: Scale, base: Distribution): Distribution {
  return {
    support: [scale.constrain(base.support[0]), scale.constrain(base.support[1])],
    logDensity: (x) => base.logDensity(scale.unconstrain(x)) + Math.log(scale.stretch(x)),
    slope: (x) => base.slope(scale.unconstrain(x)) * scale.stretch(x) + scale.logStretchSlope(x),
    cdf: (x) => base.cdf(scale.unconstrain(x)),
    quantile: (level) => scale.constrain(base.quantile(level)),
  };
}

export function truncated(base: Distribution, lower: number, upper: number): Distribution {
  const support = [Math.max(lower, base.support[0]), Math.min(upper, base.support[1])] as const;
  const massBelow = cdfAt(base, lower);
  const mass = cdfAt(base, upper) - massBelow;
  return {
    support,
    logDensity: (x) => base.logDensity(x) - Math.log(mass),
    slope: base.slope,
    cdf: (x) => (base.cdf(x) - massBelow) / mass,
    quantile: (level) => clamp(base.quantile(massBelow + level * mass), ...support),
  };
}

/** The distribution of min(x, 1 − x): density f(x) + f(1 − x), and CDF F(x) + 1 − F(1 − x). */
export function folded(base: Distribution): Distribution {
  const [lowest, highest] = base.support;
  if (highest <= 0.5) return base;
  const support = [Math.min(lowest, 1 - highest), Math.min(0.5, 1 - lowest)] as const;
  const density = (x: number): number => Math.exp(logDensityAt(base, x));
  const densitySlope = (x: number): number => (density(x) > 0 ? density(x) * base.slope(x) : 0);
  const cdf = (x: number): number => cdfAt(base, x) + 1 - cdfAt(base, 1 - x);
  return {
    support,
    logDensity: (x) => Math.log(density(x) + density(1 - x)),
    slope: (x) => (densitySlope(x) - densitySlope(1 - x)) / (density(x) + density(1 - x)),
    cdf,
    quantile: (level) => invertOnLogScale(cdf, level, support),
  };
}

function isInside({ support }: Distribution, x: number): boolean {
  return x >= support[0] && x <= support[1];
}

/** Bisects geometrically, so that tiny quantiles keep their relative precision. */
function invertOnLogScale(cdf: (x: number) => number, level: number, support: readonly [number, number]): number {
  let [below, above] = [Math.max(support[0], 1e-100), support[1]];
  while (above - below > 1e-11 * above) {
    const middle = Math.sqrt(below * above);
    if (cdf(middle) < level) below = middle;
    else above = middle;
  }
  return above;
}

import { createRequire } from "node:module";

type RealFunction = (...values: number[]) => number;

export const logGamma = fromStdlib("gammaln");
/** (x, a, b): the regularised incomplete beta function, and its inverse in x. */
export const incompleteBeta = fromStdlib("betainc");
export const inverseIncompleteBeta = fromStdlib("betaincinv");
/** (x, shape): the regularised lower incomplete gamma function, and its inverse in x. */
export const incompleteGamma = fromStdlib("gammainc");
export const inverseIncompleteGamma = fromStdlib("gammaincinv");
const erfc = fromStdlib("erfc");
const inverseErfc = fromStdlib("erfcinv");

export const LOG_ROOT_TWO_PI = 0.5 * Math.log(2 * Math.PI);

export function normalCdf(z: number): number {
  return 0.5 * erfc(-z / Math.SQRT2);
}

export function normalQuantile(level: number): number {
  return -Math.SQRT2 * inverseErfc(2 * level);
}

export function logit(probability: number): number {
  return Math.log(probability / (1 - probability));
}

export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export function logSumExp(values: ArrayLike<number>): number {
  let largest = -Infinity;
  for (let i = 0; i < values.length; i++) largest = Math.max(largest, values[i]);
  if (!Number.isFinite(largest)) return largest;
  let total = 0;
  for (let i = 0; i < values.length; i++) total += Math.exp(values[i] - largest);
  return largest + Math.log(total);
}

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.min(highest, Math.max(lowest, value));
}

/** Loads on first use: these packages take up to 50 ms each, and most commands need none of them. */
function fromStdlib(name: string): RealFunction {
  let loaded: RealFunction | undefined;
  return (...values) => {
    loaded ??= createRequire(import.meta.url)(`@stdlib/math-base-special-${name}`) as RealFunction;
    return loaded(...values);
  };
}

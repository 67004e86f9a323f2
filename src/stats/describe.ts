type Values = ArrayLike<number>;

export function sum(values: Values): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function mean(values: Values): number {
  return sum(values) / values.length;
}

/** Unlike `Math.max(...values)`, these take lists of any length. */
export function largest(values: Values): number {
  let most = -Infinity;
  for (let i = 0; i < values.length; i++) most = Math.max(most, values[i]);
  return most;
}

export function smallest(values: Values): number {
  let least = Infinity;
  for (let i = 0; i < values.length; i++) least = Math.min(least, values[i]);
  return least;
}

/** Divides by n − 1. */
export function covariance(xs: Values, ys: Values): number {
  const [meanX, meanY] = [mean(xs), mean(ys)];
  let total = 0;
  for (let i = 0; i < xs.length; i++) total += (xs[i] - meanX) * (ys[i] - meanY);
  return total / (xs.length - 1);
}

export function variance(values: Values): number {
  return covariance(values, values);
}

export function sd(values: Values): number {
  return Math.sqrt(variance(values));
}

/** Of the mean. */
export function standardError(values: Values): number {
  return sd(values) / Math.sqrt(values.length);
}

export function correlation(xs: Values, ys: Values): number {
  return covariance(xs, ys) / (sd(xs) * sd(ys));
}

export function sorted(values: Values): Float64Array {
  return new Float64Array(values).sort();
}

/** Interpolates between order statistics, as R does by default. */
export function quantileOfSorted(ascending: Values, level: number): number {
  const at = level * (ascending.length - 1);
  const below = Math.floor(at);
  return at === below ? ascending[below] : ascending[below] + (at - below) * (ascending[below + 1] - ascending[below]);
}

export function quantiles(values: Values, levels: readonly number[]): number[] {
  const ascending = sorted(values);
  return levels.map((level) => quantileOfSorted(ascending, level));
}

/** 1 if the central 90% of the draws hold the truth, and otherwise 0. */
export function covers90(draws: Values, truth: number): number {
  const [low, high] = quantiles(draws, [0.05, 0.95]);
  return Number(low <= truth && truth <= high);
}

export function median(values: Values): number {
  return quantiles(values, [0.5])[0];
}

export function evenlySpaced(first: number, last: number, count: number): number[] {
  return Array.from({ length: count }, (_, i) => first + ((last - first) * i) / (count - 1));
}

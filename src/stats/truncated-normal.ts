import { LOG_ROOT_TWO_PI, normalCdf } from "./special.ts";

/** What is left of a normal distribution within some bounds. Moments are of z = (x − location) / scale. */
export interface Truncation {
  mass: number;
  mean: number;
  meanSquare: number;
}

export function truncation(location: number, scale: number, [lowest, highest]: readonly [number, number]): Truncation {
  const [from, to] = [(lowest - location) / scale, (highest - location) / scale];
  if (from === -Infinity && to === Infinity) return { mass: 1, mean: 0, meanSquare: 1 };
  const mass = normalCdf(to) - normalCdf(from);
  const density = (z: number): number => Math.exp(-0.5 * z * z - LOG_ROOT_TWO_PI);
  const moment = (z: number): number => (Number.isFinite(z) ? z * density(z) : 0);
  return { mass, mean: (density(from) - density(to)) / mass, meanSquare: 1 + (moment(from) - moment(to)) / mass };
}

/** The mean and SD of a normal distribution once it is cut to `bounds`. */
export function truncatedMoments(
  location: number,
  scale: number,
  bounds: readonly [number, number],
): { mean: number; sd: number } {
  const { mean, meanSquare } = truncation(location, scale, bounds);
  return { mean: location + scale * mean, sd: scale * Math.sqrt(meanSquare - mean * mean) };
}

import { type Knot, LogCurve, type Precision } from "../../stats/log-curve.ts";
import type { PosteriorDensity } from "../posterior-density.ts";

/** A value of one parameter, with the posterior integrated over the parameters after it. */
export interface Slice extends Knot {
  /** The posterior along the next parameter, if there is one. */
  rest?: LogCurve<Slice>;
}

const FINE: Precision = { spacing: 0.1, tolerance: 1e-6, mostKnots: 20_000 };
/** The work of two parameters is the square of one's, and this much still gives five digits. */
const COARSE: Precision = { spacing: 0.55, tolerance: 3e-4, mostKnots: 1500 };

/** The whole posterior as one slice, whose `log` is the log evidence. */
export function integrate(density: PosteriorDensity): Slice {
  const { coordinates } = density;
  const precision = coordinates.length > 1 ? COARSE : FINE;
  const sliceAt = (next: number, at: number, logPrior: number): Slice => {
    if (next === coordinates.length)
      return { at, log: orImpossible(logPrior + density.logLikelihood()), rest: undefined };
    const knotAt = (position: number): Slice => sliceAt(next + 1, position, density.move(next, position));
    const rest = new LogCurve(knotAt, coordinates[next].centre, coordinates[next].spread, precision);
    return { at, log: orImpossible(logPrior + rest.logIntegral), rest };
  };
  return sliceAt(0, 0, 0);
}

/** Whether every curve that holds a noticeable part of the posterior reached its precision. */
export function isSettled({ log, rest }: Slice): boolean {
  return !rest || (rest.settled && rest.knots.every((slice) => slice.log < log - 10 || isSettled(slice)));
}

/** Moves `density` to each point of the grid that has any mass, and passes on the logarithm of that mass. */
export function visitGrid(density: PosteriorDensity, whole: Slice, visit: (logMass: number) => void): void {
  const descend = ({ log, rest }: Slice, next: number, logOuter: number): void => {
    if (log === -Infinity) return;
    if (!rest) visit(logOuter + log);
    rest?.knots.forEach((slice, i) => {
      density.move(next, slice.at);
      descend(slice, next + 1, logOuter + log - rest.logIntegral + Math.log(rest.widthAt(i)));
    });
  };
  descend(whole, 0, 0);
}

/** The position at which each parameter, given those before it, stands at its quantile in `levels`. */
export function positionAt({ rest }: Slice, levels: number[]): number[] {
  if (!rest) return [];
  const { at, left, right } = rest.quantile(levels[0]);
  // Blending the neighbours' quantiles, and not their densities, follows a ridge from one slice to the next.
  const along = (at - left.at) / (right.at - left.at);
  const [from, to] = [left, right].map((slice) => positionAt(slice, levels.slice(1)));
  return [at, ...from.map((start, i) => start + along * (to[i] - start))];
}

function orImpossible(log: number): number {
  return Number.isNaN(log) ? -Infinity : log;
}

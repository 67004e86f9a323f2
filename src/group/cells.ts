import { combinations, numberFor } from "../common/lists.ts";
import type { FreeParameter } from "../models/prior.ts";
import { largest, quantiles } from "../stats/describe.ts";
import { logDensityAt } from "../stats/distributions.ts";
import { clamp } from "../stats/special.ts";

/** One participant's draws, for each free parameter, on the natural scale. */
export type Draws = Float64Array[];

/**
 * A group's draws, rounded on the unconstrained scale to a few hundred levels for each parameter. A population's
 * density then takes an exponential for each level, rather than one for each draw of each person.
 */
export interface Cells {
  /** For each parameter, each level's value: the mean of the draws that round to it. */
  levels: Float64Array[];
  /** For each parameter, the distance between neighbouring levels. */
  steps: number[];
  people: PersonCells[];
}

/** Draws that round alike in every parameter share a cell. */
export interface PersonCells {
  /** For each parameter, each cell's level. */
  level: Int32Array[];
  /** Each cell's sum of 1 / prior density, up to a factor. */
  weight: Float64Array;
  /** The same for the squares, with a draw's copies counted as one heavier draw. For effective sample sizes. */
  squares: Float64Array;
  /** Each draw's cell, and its part of that cell's weight. */
  cellOf: Int32Array;
  share: Float64Array;
}

/** Rounding to 1/32 of the interquartile range adds a variance of 1/12,000 of its square. */
const STEPS_PER_IQR = 32;
const DRAWS_FOR_RANGE = 20_000;
/** Keeps the logit of a draw at exactly 0 or 1 finite. */
const FARTHEST = 1e100;

export function cellsOf(people: Draws[], free: FreeParameter[]): Cells {
  const rounded = free.map((parameter, at) =>
    roundDraws(
      people.map((draws) => draws[at]),
      parameter,
    ),
  );
  return {
    levels: rounded.map(({ levels }) => levels),
    steps: rounded.map(({ step }) => step),
    people: people.map((draws, person) =>
      personCells(
        draws,
        rounded.map(({ level }) => level[person]),
        free,
      ),
    ),
  };
}

function roundDraws(
  people: Float64Array[],
  { unconstrain }: FreeParameter,
): { levels: Float64Array; level: Int32Array[]; step: number } {
  const each = Math.ceil(DRAWS_FOR_RANGE / people.length);
  const [lower, upper] = quantiles(
    people.flatMap((draws) => [...draws.subarray(0, each)]),
    [0.25, 0.75],
  ).map(unconstrain);
  const step = (upper - lower) / STEPS_PER_IQR || Number.EPSILON;
  const numbers = new Map<number, number>();
  const [sums, counts]: number[][] = [[], []];
  const level = people.map((draws) =>
    new Int32Array(draws.length).map((_, draw) => {
      const value = clamp(unconstrain(draws[draw]), -FARTHEST, FARTHEST);
      const at = numberFor(numbers, Math.round(value / step));
      sums[at] = (sums[at] ?? 0) + value;
      counts[at] = (counts[at] ?? 0) + 1;
      return at;
    }),
  );
  return { levels: Float64Array.from(sums, (sum, at) => sum / counts[at]), level, step };
}

function personCells(draws: Draws, level: Int32Array[], free: FreeParameter[]): PersonCells {
  const inverse = inversePrior(draws, free);
  const cellOf = combinations(level);
  const count = largest(cellOf) + 1;
  const cells = {
    level: level.map(() => new Int32Array(count)),
    weight: new Float64Array(count),
    squares: new Float64Array(count),
  };
  const copies = new Map<number, number>();
  for (const value of draws[0]) copies.set(value, (copies.get(value) ?? 0) + 1);
  cellOf.forEach((cell, draw) => {
    for (let at = 0; at < level.length; at++) cells.level[at][cell] = level[at][draw];
    cells.weight[cell] += inverse[draw];
    cells.squares[cell] += inverse[draw] ** 2 * (copies.get(draws[0][draw]) ?? 1);
  });
  return { ...cells, cellOf, share: inverse.map((weight, draw) => weight / cells.weight[cellOf[draw]] || 0) };
}

/** 1 / the prior's density on the unconstrained scale, over its largest value. 0 for a draw at the very end of a range. */
function inversePrior(draws: Draws, free: FreeParameter[]): Float64Array {
  const logs = draws[0].map((_, draw) => {
    let total = 0;
    for (let at = 0; at < free.length; at++) {
      const value = draws[at][draw];
      total += Math.log(free[at].stretch(value)) - logDensityAt(free[at].distribution, value);
    }
    return Number.isFinite(total) ? total : -Infinity;
  });
  const top = largest(logs);
  return logs.map((log) => Math.exp(log - top));
}

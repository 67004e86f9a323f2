import { chunksOf, times } from "../common/lists.ts";
import { sum } from "../stats/describe.ts";
import { truncation } from "../stats/truncated-normal.ts";
import type { Cells, PersonCells } from "./cells.ts";

type Bounds = readonly [number, number];

/** One parameter under the current population. */
interface Dimension {
  /** For each level: its standard score z, and exp(−z²/2). */
  scores: Float64Array;
  densities: Float64Array;
  /** Sums over people of their weighted means of z and z². */
  sum: number;
  squares: number;
}

/** The inner loop takes this many parameters at once, which is twice as fast as taking each in turn. */
const AT_ONCE = 3;
/**
 * Every scale is widened by this many rounding steps, in quadrature. A narrower population could sit on one level,
 * which all people share, and its likelihood would grow without bound.
 */
const BLUR = 0.75;

/**
 * The likelihood of a population, given its members' posteriors under the individual prior: for each person, the
 * mean over draws of population density / prior density. A population holds, for each parameter, the location and
 * then the scale of a normal distribution, which is cut to the prior's support and normalised there.
 */
export class ReweightedLikelihood {
  private readonly cells: Cells;
  private readonly bounds: Bounds[];
  /** The parameters, and then some that weigh nothing, to fill the last set. */
  private readonly dimensions: Dimension[];
  private readonly sets: number[][];
  private readonly weights: Float64Array;
  private readonly ones: Float64Array;
  private readonly zeros: Int32Array;

  constructor(cells: Cells, bounds: Bounds[]) {
    this.cells = cells;
    this.bounds = bounds;
    const padded = times(AT_ONCE * Math.ceil(bounds.length / AT_ONCE), Number);
    this.sets = chunksOf(padded, AT_ONCE);
    this.dimensions = padded.map((at) => {
      const scores = new Float64Array(cells.levels[at]?.length ?? 1);
      return { scores, densities: scores.map(() => 1), sum: 0, squares: 0 };
    });
    this.weights = new Float64Array(cells.people.reduce((most, { weight }) => Math.max(most, weight.length), 0));
    this.zeros = new Int32Array(this.weights.length);
    this.ones = new Float64Array(Math.max(...cells.levels.map(({ length }) => length))).fill(1);
  }

  /** Up to a constant. Overwrites `gradient` with its derivatives. */
  logDensity(population: Float64Array, gradient: Float64Array): number {
    const { people } = this.cells;
    this.tabulate(population);
    let total = 0;
    for (const person of people) {
      // With a single set, weighing is part of the same pass.
      const weights = this.sets.length === 1 ? person.weight : this.weigh(person);
      let mass = 0;
      for (const set of this.sets) mass = this.addMoments(weights, person.level, set);
      total += Math.log(mass);
    }
    for (const [at, bounds] of this.bounds.entries()) {
      const [location, scale] = this.blurred(population, at);
      const { mass, mean, meanSquare } = truncation(location, scale, bounds);
      total -= people.length * Math.log(scale * mass);
      // The score of an exponential family: the people's moments less the population's own.
      gradient[2 * at] = (this.dimensions[at].sum - people.length * mean) / scale;
      gradient[2 * at + 1] =
        ((this.dimensions[at].squares - people.length * meanSquare) * population[2 * at + 1]) / scale ** 2;
    }
    return total;
  }

  /** Hands `visit` each person's normalised weights by cell, which last until it returns. */
  forEachPerson(population: Float64Array, visit: (weights: Float64Array, person: number) => void): void {
    this.tabulate(population);
    this.cells.people.forEach((person, index) => {
      const weights = this.weigh(person);
      const total = sum(weights);
      for (let cell = 0; cell < weights.length; cell++) weights[cell] /= total;
      visit(weights, index);
    });
  }

  private blurred(population: Float64Array, at: number): [number, number] {
    return [population[2 * at], Math.hypot(population[2 * at + 1], BLUR * this.cells.steps[at])];
  }

  private tabulate(population: Float64Array): void {
    for (const [at, levels] of this.cells.levels.entries()) {
      const dimension = this.dimensions[at];
      const [location, scale] = this.blurred(population, at);
      dimension.sum = dimension.squares = 0;
      for (let level = 0; level < levels.length; level++) {
        const z = (levels[level] - location) / scale;
        dimension.scores[level] = z;
        dimension.densities[level] = Math.exp(-0.5 * z * z);
      }
    }
  }

  private weigh({ level, weight }: PersonCells): Float64Array {
    const weights = this.weights.subarray(0, weight.length);
    weights.set(weight);
    for (const [at, levels] of level.entries()) {
      const { densities } = this.dimensions[at];
      for (let cell = 0; cell < weights.length; cell++) weights[cell] *= densities[levels[cell]];
    }
    return weights;
  }

  /** Adds one person's moments to three dimensions, and returns the sum of their weights. */
  private addMoments(weights: Float64Array, level: Int32Array[], set: number[]): number {
    const { dimensions, zeros, ones } = this;
    const isWeighed = this.sets.length > 1;
    const a = dimensions[set[0]];
    const b = dimensions[set[1]];
    const c = dimensions[set[2]];
    const levelA = level[set[0]];
    const levelB = set[1] < level.length ? level[set[1]] : zeros;
    const levelC = set[2] < level.length ? level[set[2]] : zeros;
    const densityA = isWeighed ? ones : a.densities;
    const densityB = isWeighed ? ones : b.densities;
    const densityC = isWeighed ? ones : c.densities;
    const scoreA = a.scores;
    const scoreB = b.scores;
    const scoreC = c.scores;
    let [total, sumA, sumB, sumC, squaresA, squaresB, squaresC] = [0, 0, 0, 0, 0, 0, 0];
    for (let cell = 0; cell < weights.length; cell++) {
      const atA = levelA[cell];
      const atB = levelB[cell];
      const atC = levelC[cell];
      const weight = weights[cell] * densityA[atA] * densityB[atB] * densityC[atC];
      const zA = scoreA[atA];
      const zB = scoreB[atB];
      const zC = scoreC[atC];
      total += weight;
      sumA += weight * zA;
      sumB += weight * zB;
      sumC += weight * zC;
      squaresA += weight * zA * zA;
      squaresB += weight * zB * zB;
      squaresC += weight * zC * zC;
    }
    add(a, sumA / total, squaresA / total);
    add(b, sumB / total, squaresB / total);
    add(c, sumC / total, squaresC / total);
    return total;
  }
}

function add(dimension: Dimension, mean: number, meanSquare: number): void {
  dimension.sum += mean;
  dimension.squares += meanSquare;
}

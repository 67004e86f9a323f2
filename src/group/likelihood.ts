import { truncation } from "../stats/truncated-normal.ts";
import type { Cells, PersonCells } from "./cells.ts";

type Bounds = readonly [number, number];

/**
 * The likelihood of a population, given its members' posteriors under the individual prior: for each person, the
 * mean over draws of population density / prior density. A population holds, for each parameter, the location and
 * then the scale of a normal distribution, which is cut to the prior's support and normalised there.
 */
export class ReweightedLikelihood {
  private readonly cells: Cells;
  private readonly bounds: Bounds[];
  /** For each parameter and level: exp(−z²/2), and the weight that rests on it, at 1 for each person. */
  private readonly densities: Float64Array[];
  private readonly loads: Float64Array[];
  private readonly weights: Float64Array;

  constructor(cells: Cells, bounds: Bounds[]) {
    this.cells = cells;
    this.bounds = bounds;
    this.densities = cells.levels.map((levels) => new Float64Array(levels.length));
    this.loads = cells.levels.map((levels) => new Float64Array(levels.length));
    this.weights = new Float64Array(cells.people.reduce((most, { weight }) => Math.max(most, weight.length), 0));
  }

  /** Up to a constant. Overwrites `gradient` with its derivatives. */
  logDensity(population: Float64Array, gradient: Float64Array): number {
    const { cells, loads } = this;
    const count = cells.people.length;
    this.tabulate(population);
    for (const load of loads) load.fill(0);
    let total = 0;
    for (const person of cells.people) {
      const sum = this.weigh(person);
      total += Math.log(sum);
      for (let at = 0; at < loads.length; at++) addLoads(loads[at], person.level[at], this.weights, 1 / sum);
    }
    for (const [at, levels] of cells.levels.entries()) {
      const [location, scale] = [population[2 * at], population[2 * at + 1]];
      let [sumZ, sumSquares] = [0, 0];
      for (let level = 0; level < levels.length; level++) {
        const z = (levels[level] - location) / scale;
        sumZ += loads[at][level] * z;
        sumSquares += loads[at][level] * z * z;
      }
      // The score of an exponential family: the people's moments less the population's own.
      const { mass, mean, meanSquare } = truncation(location, scale, this.bounds[at]);
      total -= count * Math.log(scale * mass);
      gradient[2 * at] = (sumZ - count * mean) / scale;
      gradient[2 * at + 1] = (sumSquares - count * meanSquare) / scale;
    }
    return total;
  }

  /** Hands `visit` each person's normalised weights by cell, which last until it returns. */
  forEachPerson(population: Float64Array, visit: (weights: Float64Array, person: number) => void): void {
    this.tabulate(population);
    this.cells.people.forEach((person, index) => {
      const sum = this.weigh(person);
      const weights = this.weights.subarray(0, person.weight.length);
      for (let cell = 0; cell < weights.length; cell++) weights[cell] /= sum;
      visit(weights, index);
    });
  }

  private tabulate(population: Float64Array): void {
    for (const [at, levels] of this.cells.levels.entries()) {
      const [densities, location, scale] = [this.densities[at], population[2 * at], population[2 * at + 1]];
      for (let level = 0; level < levels.length; level++) {
        const z = (levels[level] - location) / scale;
        densities[level] = Math.exp(-0.5 * z * z);
      }
    }
  }

  /** Fills `weights` for one person, and returns their sum. */
  private weigh({ level, weight }: PersonCells): number {
    let sum = 0;
    for (let at = 0; at < level.length; at++) {
      sum = multiply(this.weights, at === 0 ? weight : this.weights, this.densities[at], level[at]);
    }
    return sum;
  }
}

function multiply(into: Float64Array, weights: Float64Array, densities: Float64Array, level: Int32Array): number {
  let sum = 0;
  for (let cell = 0; cell < level.length; cell++) {
    const weight = weights[cell] * densities[level[cell]];
    into[cell] = weight;
    sum += weight;
  }
  return sum;
}

function addLoads(loads: Float64Array, level: Int32Array, weights: Float64Array, factor: number): void {
  for (let cell = 0; cell < level.length; cell++) loads[level[cell]] += factor * weights[cell];
}

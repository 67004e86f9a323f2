import { times } from "../common/lists.ts";
import { Coordinate } from "../inference/coordinate.ts";
import type { FreeParameter } from "../models/prior.ts";
import { mean, sd } from "../stats/describe.ts";
import { type NutsSample, sampleNuts } from "../stats/nuts/sample.ts";
import type { Random } from "../stats/random.ts";
import { clamp } from "../stats/special.ts";
import { truncatedMoments } from "../stats/truncated-normal.ts";
import { type Cells, cellsOf, type Draws } from "./cells.ts";
import { boundsOf, hyperpriorOf } from "./hyperpriors.ts";
import { ReweightedLikelihood } from "./likelihood.ts";
import { type Hyperpriors, STATISTICS, type Statistic } from "./settings.ts";

export interface ChainLength {
  warmup: number;
  draws: number;
  targetAcceptance: number;
}

/** For each free parameter, draws of the population's mean and SD on the unconstrained scale. */
export type Moments = Record<Statistic, Float64Array>[];

/** The posterior of the population behind one group. */
export class PopulationPosterior {
  readonly cells: Cells;
  readonly likelihood: ReweightedLikelihood;
  /** For each parameter, its location and then its scale. */
  private readonly coordinates: Coordinate[];
  private readonly population: Float64Array;

  constructor(people: Draws[], free: FreeParameter[], hyperpriors: Hyperpriors) {
    this.cells = cellsOf(people, free);
    this.likelihood = new ReweightedLikelihood(this.cells, free.map(boundsOf));
    this.coordinates = free.flatMap((parameter) => {
      const priors = hyperpriorOf(hyperpriors[parameter.name], parameter);
      return STATISTICS.map((statistic) => new Coordinate(priors[statistic]));
    });
    this.population = new Float64Array(this.coordinates.length);
  }

  /** One chain. Its draws are each parameter's location and then its scale. */
  sample(length: ChainLength, random: Random): NutsSample {
    const density = (position: Float64Array, gradient: Float64Array): number => this.logDensity(position, gradient);
    const start = this.start(random);
    if (!Number.isFinite(density(start, start.slice()))) {
      throw new Error(
        "No population that group.hyperpriors allows could hold all these participants. Allow a larger sd.",
      );
    }
    const chain = sampleNuts(density, { starts: [start], maxDepth: MAX_DEPTH, ...length }, random);
    return {
      ...chain,
      draws: chain.draws.map((draws, at) => draws.map((position) => this.coordinates[at].valueAt(position))),
    };
  }

  private logDensity(position: Float64Array, gradient: Float64Array): number {
    const { coordinates, population } = this;
    for (const [at, coordinate] of coordinates.entries()) {
      coordinate.moveTo(position[at]);
      population[at] = coordinate.value;
    }
    let total = this.likelihood.logDensity(population, gradient);
    for (const [at, { logPrior, logPriorSlope, valueSlope }] of coordinates.entries()) {
      total += logPrior;
      gradient[at] = gradient[at] * valueSlope + logPriorSlope;
    }
    return total;
  }

  /** Scattered around the mean and SD of everyone's draws together, which give each person some weight. */
  private start(random: Random): Float64Array {
    const { levels, people } = this.cells;
    const guesses = levels.flatMap((values, at) => {
      const some = people.flatMap(({ level, cellOf }) =>
        times(START_DRAWS, () => values[level[at][cellOf[random.below(cellOf.length)]]]),
      );
      return [mean(some) + 0.5 * sd(some) * random.normal(), sd(some) * (0.5 + random.uniform())];
    });
    return Float64Array.from(this.coordinates, ({ centre, spread }, at) => {
      const position = this.coordinates[at].positionOf(guesses[at]);
      return Number.isNaN(position) ? centre : clamp(position, centre - 3 * spread, centre + 3 * spread);
    });
  }
}

const START_DRAWS = 20;
/** Trajectories rarely need 32 steps. The cap saves time early in the warm-up. */
const MAX_DEPTH = 7;

/** Where the individual prior cuts the population off, its mean and SD are not its location and scale. */
export function momentsOf(draws: Float64Array[], free: FreeParameter[]): Moments {
  return free.map((parameter, at) => {
    const bounds = boundsOf(parameter);
    const moments = Array.from(draws[2 * at], (location, draw) =>
      truncatedMoments(location, draws[2 * at + 1][draw], bounds),
    );
    return { mean: Float64Array.from(moments, ({ mean }) => mean), sd: Float64Array.from(moments, ({ sd }) => sd) };
  });
}

import { times } from "../../common/lists.ts";
import { mean, sum, variance } from "../../stats/describe.ts";
import type { Random } from "../../stats/random.ts";
import { ascendingOrder } from "../../stats/ranks.ts";
import { systematicResample } from "../../stats/resample.ts";
import { logSumExp } from "../../stats/special.ts";
import type { Population } from "./population.ts";

interface Member extends Population {
  /** Its say in the pool, fixed before it is run. */
  say: number;
  sumOfSquaredWeights: number;
  means: number[];
  meanSquares: number[];
}

/** Independent populations taken together, with the errors that their disagreement shows. */
export class Pool {
  private readonly members: Member[] = [];
  private readonly dimensions: number;

  constructor(dimensions: number) {
    this.dimensions = dimensions;
  }

  get size(): number {
    return this.members.length;
  }

  add(population: Population, say: number): void {
    const { survivors } = population;
    const moment = (of: (z: number) => number): number[] =>
      times(this.dimensions, (i) =>
        survivors.reduce((total, { position, weight }) => total + weight * of(position[i]), 0),
      );
    const sumOfSquaredWeights = survivors.reduce((total, { weight }) => total + weight * weight, 0);
    this.members.push({
      ...population,
      say,
      sumOfSquaredWeights,
      means: moment((z) => z),
      meanSquares: moment((z) => z * z),
    });
  }

  /** The log chance of the responses up to a trial, by default the last. */
  logEvidence(trial = -1): number {
    return logSumExp(this.logMasses(trial)) - Math.log(sum(this.members.map(({ say }) => say)));
  }

  /** Each population's part in the posterior. They sum to 1. */
  shares(): number[] {
    const logMasses = this.logMasses(-1);
    const logTotal = logSumExp(logMasses);
    return logMasses.map((logMass) => Math.exp(logMass - logTotal));
  }

  /** How many independent draws the weighted founders are worth. */
  effectiveDraws(): number {
    return 1 / sum(this.squaredWeights());
  }

  /** The same for one of the last few populations, on average. Lucky ones count for more, as they do in the pool. */
  drawsInEach(last: number): number {
    return sum(this.shares().slice(-last)) ** 2 / sum(this.squaredWeights().slice(-last)) / last;
  }

  /** Standard errors by the jackknife: of the log evidence, and of the least certain posterior mean, in posterior SDs. */
  errors(): { evidence: number; posterior: number } {
    const { members } = this;
    const shares = this.shares();
    const says = sum(members.map(({ say }) => say));
    const rest = shares.map((share) => Math.max(1 - share, Number.EPSILON));
    const pooled = (value: (member: Member) => number): number =>
      sum(members.map((member, k) => shares[k] * value(member)));
    const ofMeans = times(this.dimensions, (i) => {
      const centre = pooled(({ means }) => means[i]);
      const spread = Math.sqrt(Math.max(pooled(({ meanSquares }) => meanSquares[i]) - centre ** 2, Number.EPSILON));
      return jackknife(members.map(({ means }, k) => (shares[k] * (centre - means[i])) / rest[k])) / spread;
    });
    return {
      evidence: jackknife(members.map(({ say }, k) => Math.log(rest[k] / (says - say)))),
      // Populations that each rest on a few founders can agree by luck.
      posterior: Math.max(1 / Math.sqrt(this.effectiveDraws()), ...ofMeans),
    };
  }

  isWithin(tolerance: number): boolean {
    const { evidence, posterior } = this.errors();
    return Math.max(evidence, posterior) <= tolerance;
  }

  /** Equally weighted draws in random order, as a column for each parameter. */
  draws(count: number, random: Random): Float64Array[] {
    const shares = this.shares();
    const founders = this.members.flatMap(({ survivors }) => survivors);
    const weights = this.members.flatMap(({ survivors }, k) => survivors.map(({ weight }) => weight * shares[k]));
    // In order of the first parameter, resampling adds next to no noise to that one.
    const order = ascendingOrder(founders.map(({ position }) => position[0] ?? 0));
    const ordered = Float64Array.from(order, (founder) => weights[founder]);
    const picks = random.shuffle(systematicResample(ordered, count, random).map((rank) => order[rank]));
    const columns = times(this.dimensions, (i) => Float64Array.from(picks, (pick) => founders[pick].position[i]));
    const effective = this.effectiveDraws();
    return columns.map((column) => smoothed(column, effective, random));
  }

  /** For each population, the sum of its founders' squared weights in the pool. */
  private squaredWeights(): number[] {
    return this.shares().map((share, k) => share ** 2 * this.members[k].sumOfSquaredWeights);
  }

  private logMasses(trial: number): number[] {
    return this.members.map(({ say, logEvidence }) => Math.log(say) + (logEvidence.at(trial) ?? 0));
  }
}

/** Up to this many effective draws say nothing of a posterior's shape. */
const SHAPELESS = 4;

/**
 * A few founders give a lumpy posterior that is too narrow. So a share of the variance is swapped for normal noise,
 * and the part that n draws miss, 1 / n, is added. Both vanish as the draws grow in number.
 */
function smoothed(column: Float64Array, effectiveDraws: number, random: Random): Float64Array {
  if (column.length < 2) return column;
  const swapped = Math.min(1, SHAPELESS / effectiveDraws);
  const centre = mean(column);
  const noise = Math.sqrt(variance(column) * (swapped + 1 / effectiveDraws));
  return column.map((z) => centre + Math.sqrt(1 - swapped) * (z - centre) + noise * random.normal());
}

function jackknife(leftOut: number[]): number {
  return Math.sqrt((variance(leftOut) * (leftOut.length - 1) ** 2) / leftOut.length);
}

import type { Random } from "./random.ts";

/** Walker's alias method, for several distributions over the same outcomes: a draw takes constant time. */
export class AliasTable {
  private readonly size: number;
  /** Each column's own outcome holds below its cut, and its alias above. */
  private readonly cuts: Float64Array;
  private readonly aliases: Int32Array;

  /** Each distribution sums to 1. */
  constructor(distributions: readonly Float64Array[]) {
    this.size = distributions[0].length;
    this.cuts = new Float64Array(distributions.length * this.size).fill(Infinity);
    this.aliases = new Int32Array(this.cuts.length);
    for (const [index, probabilities] of distributions.entries()) this.fill(index * this.size, probabilities);
  }

  draw(distribution: number, random: Random): number {
    const at = random.uniform() * this.size;
    const column = at | 0;
    const cell = distribution * this.size + column;
    // Arithmetic, because a processor cannot predict this branch.
    return column + +(at > this.cuts[cell]) * (this.aliases[cell] - column);
  }

  private fill(offset: number, probabilities: Float64Array): void {
    const heights = probabilities.map((probability) => probability * this.size);
    const short = [...heights.keys()].filter((outcome) => heights[outcome] < 1);
    const tall = [...heights.keys()].filter((outcome) => heights[outcome] >= 1);
    for (let next = 0, giver = 0; next < short.length && giver < tall.length; next++) {
      const [column, alias] = [short[next], tall[giver]];
      this.cuts[offset + column] = column + heights[column];
      this.aliases[offset + column] = alias;
      heights[alias] -= 1 - heights[column];
      if (heights[alias] < 1) short.push(tall[giver++]);
    }
  }
}

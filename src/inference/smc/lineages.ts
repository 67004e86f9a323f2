import { sum } from "../../stats/describe.ts";
import { handedBack } from "../../stats/resample.ts";

/** Trials in a stretch. */
export const STRETCH = 8;
/** A learner's luck in one stretch has shown itself after this many more. */
const HINDSIGHT = 6;

/**
 * Finds the stretches that an island's error comes from. The variance of its log evidence is about Σ loss / learners
 * over the stretches, where a loss is learners × the rise in the chance that two lines of descent have merged by then.
 */
export class Lineages {
  readonly losses: number[] = [];
  /** For the last few stretches, newest first: who each learner at its end was at the end of the one before. */
  private readonly recent: { ancestors: Int32Array; countBefore: number }[] = [];

  constructor(count: number) {
    this.open(count);
  }

  resampled(parents: Int32Array): void {
    const [current] = this.recent;
    current.ancestors = parents.map((parent) => current.ancestors[parent]);
  }

  /** `fitness` is each learner's share in what is to come, up to a factor. */
  endStretch(fitness: Float64Array): void {
    const unit = sum(fitness) ** 2;
    let shares = fitness;
    let mergedLater = 0;
    let stretch = this.losses.length;
    for (const { ancestors, countBefore } of this.recent) {
      let squares = 0;
      for (let i = 0; i < shares.length; i++) squares += shares[i] * shares[i];
      const merged = squares / unit;
      this.losses[stretch--] = shares.length * (merged - mergedLater);
      mergedLater = merged;
      shares = handedBack(shares, ancestors, countBefore);
    }
    this.open(fitness.length);
  }

  private open(count: number): void {
    const ancestors = new Int32Array(count);
    for (let i = 0; i < count; i++) ancestors[i] = i;
    this.recent.unshift({ ancestors, countBefore: count });
    this.recent.splice(HINDSIGHT + 1);
  }
}

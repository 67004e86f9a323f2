import type { Responder } from "../experiment/categorization/session.ts";
import type { Stimuli, Trials } from "../experiment/data-set.ts";
import type { Random } from "../stats/random.ts";

/** Its state depends on stimuli and feedback only, never on its own responses. */
export interface Learner extends Responder {
  /** An independent learner in the same state, which draws from the same random stream. */
  copy(): Learner;
  /** Called once when it is no longer needed, for learners whose memory the garbage collector cannot see. */
  release?(): void;
}

export interface LearnerSource {
  start(values: Record<string, number>, stimuli: Stimuli, random: Random): Learner;
  /** Makes SMC far more efficient on accurate learners. SMC is exact with or without it. */
  guides?(trials: Trials): Guides;
  /** The same, by other means. */
  standIn?(trials: Trials): StandIn | undefined;
  /** At most how much memory a learner takes, so that SMC holds no more at once than fit. */
  bytes?(values: Record<string, number>, stimuli: Stimuli): number;
}

/**
 * Learners who can sit one session only, once and in order. A copy of one has made the same predictions as its original,
 * but whatever those did not show is drawn anew, so SMC must choose whom to copy by past predictions alone.
 */
export interface StandIn {
  /** Whether SMC does better with these learners than with guided ones, at these values. Both are valid at any. */
  suits(values: Record<string, number>): boolean;
  start(values: Record<string, number>, random: Random): Learner;
}

/** Gives a guide that suits learners with about these values. It is valid for any others. */
export type Guides = (values: Record<string, number>) => Guide;

/** Steers simulated learners toward one person's responses. Trials count from 0. */
export interface Guide {
  /**
   * Called right after a learner has started, or has learnt on the trial before `trial`. It may redo some of the chance
   * moves just made in favour of the responses from `trial` on, and returns the importance weight that corrects for it.
   * `promise` is the learner's last, and 1 at the start.
   */
  nudge(learner: Learner, trial: number, promise: number): number;
  /** `promise` is only asked about trials that are a multiple of this. */
  interval: number;
  /** A guess, up to a factor, at the learner's chance of the responses from `trial` on. Any positive number is valid. */
  promise(learner: Learner, trial: number): number;
}

import type { Responder } from "../experiment/categorization/session.ts";
import type { Stimuli } from "../experiment/data-set.ts";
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
}

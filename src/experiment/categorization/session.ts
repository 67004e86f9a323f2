import type { Random } from "../../stats/random.ts";
import { ABSENT, type Stimuli, type Trials } from "../data-set.ts";

/** What is settled about a person's session before they respond. */
export interface TrialDesign {
  stimuli: Stimuli;
  shown: number[];
  /** The feedback of each trial before any reversal: 0, 1 or `ABSENT`. */
  category: number[];
  /** The trials whose response is missed, if any are. */
  missed?: boolean[];
  /** Under `contingent_shift`, when the feedback reverses. */
  shift?: Shift;
}

export interface Shift {
  streak: number;
  maxFlips: number;
}

/** Whoever sits the session. Stimuli are indexes into the design's table. */
export interface Responder {
  /** The probability of response 1. Called once on every trial. */
  predict(stimulus: number): number;
  /** Called after `predict`, on trials with feedback. */
  learn(stimulus: number, feedback: number): void;
}

export function runSession(responder: Responder, design: TrialDesign, random: Random): Trials {
  const { stimuli, shown, category, missed, shift } = design;
  const reversal = shift && new Reversal(shift);
  const feedback = reversal ? category.slice() : category;
  const response = new Array<number>(shown.length);
  const pResponse = new Array<number>(shown.length);
  for (let trial = 0; trial < shown.length; trial++) {
    const probability = responder.predict(shown[trial]);
    pResponse[trial] = probability;
    response[trial] = missed?.[trial] ? ABSENT : random.bernoulli(probability);
    if (reversal) {
      feedback[trial] = reversal.apply(category[trial]);
      reversal.record(response[trial], feedback[trial]);
    }
    if (feedback[trial] !== ABSENT) responder.learn(shown[trial], feedback[trial]);
  }
  return { kind: "trials", stimuli, shown, feedback, response, pResponse };
}

/** Follows a person's streaks of correct responses, and with them whether the feedback is reversed. */
export class Reversal {
  flips = 0;
  private correctInARow = 0;
  private readonly shift: Shift;

  constructor(shift: Shift) {
    this.shift = shift;
  }

  /** Turns a category into feedback, or feedback back into a category. */
  apply(label: number): number {
    return label === ABSENT ? label : label ^ (this.flips & 1);
  }

  /** A missed response restarts the count. A trial without feedback leaves it as it is. */
  record(response: number, feedback: number): void {
    if (feedback === ABSENT && response !== ABSENT) return;
    this.correctInARow = response !== ABSENT && response === feedback ? this.correctInARow + 1 : 0;
    if (this.correctInARow < this.shift.streak || this.flips >= this.shift.maxFlips) return;
    this.flips++;
    this.correctInARow = 0;
  }
}

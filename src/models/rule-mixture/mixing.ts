import { ABSENT, type Trials } from "../../experiment/data-set.ts";
import type { Random } from "../../stats/random.ts";
import type { Likelihood } from "../model.ts";
import type { Answers } from "./rule-set.ts";

/** How a person chooses among the rules. */
export interface Mixing {
  /** For a new person, how likely their rule is to say 1 about a stimulus. */
  drawVote(answers: Answers, random: Random): (stimulus: number) => number;
  likelihood(agreements: Agreements, rules: number): Likelihood;
  /** Counts of trials that, with the number of responses, hold all that the data say about eps. */
  sufficient(agreements: Agreements, rules: number): number[];
}

/** On each trial, whether each rule gives the response (1) or not (0). Undefined for a missed response. */
export type Agreements = (number[] | undefined)[];

export function agreementsOf({ shown, response }: Trials, answers: Answers): Agreements {
  return shown.map((stimulus, trial) =>
    response[trial] === ABSENT ? undefined : answers[stimulus].map((answer) => Number(answer === response[trial])),
  );
}

/** The probability of a response that this share of the rules give. */
export function withErrors(share: number, eps: number): number {
  return share * (1 - eps) + (1 - share) * eps;
}

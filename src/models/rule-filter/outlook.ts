import { ABSENT, type Trials } from "../../experiment/data-set.ts";
import type { Forms } from "./grammar.ts";
import type { Patterns } from "./patterns.ts";

/**
 * The patterns that would best explain a person's responses from one trial on. A pattern's worth is how many times
 * likelier those responses are with it than with a rule from the prior, less 1. Patterns not listed are worth 0.
 */
export interface Outlook {
  /** Those that matter most come first. */
  patterns: number[];
  worths: number[];
  /** The same without this trial's response. */
  laterWorths: number[];
}

// These describe a rough stand-in for the filter. They bear on how fast SMC converges, never on what it converges to.
const NOISE = 0.15;
const SWITCH_IF_RIGHT = 0.05;
const SWITCH_IF_WRONG = 0.12;
const TAKEOVER = 0.15;
const MOST_LISTED = 48;

/**
 * One for each trial, by the backward pass of a hidden Markov model in which one rule leads, and is now and then
 * replaced from the prior. A rule is as likely to be leading already as to be waiting to take over.
 */
export function outlooks({ shown, feedback, response }: Trials, patterns: Patterns, forms: Forms): Outlook[] {
  const prior = Float64Array.from(patterns.rules, (_, pattern) => patterns.probability(pattern, forms));
  const [leading, leadingLater, waiting] = [0, 1, 2].map(() => new Float64Array(patterns.count).fill(1));
  const found = new Array<Outlook>(shown.length);
  for (let trial = shown.length - 1; trial >= 0; trial--) {
    let total = 0;
    for (let pattern = 0; pattern < patterns.count; pattern++) {
      const answer = (patterns.answers[pattern] >>> shown[trial]) & 1;
      const switching = feedback[trial] === ABSENT ? 0 : answer === feedback[trial] ? SWITCH_IF_RIGHT : SWITCH_IF_WRONG;
      const fit = response[trial] === ABSENT ? 1 : answer === response[trial] ? 1 - NOISE : NOISE;
      waiting[pattern] =
        switching + (1 - switching) * (TAKEOVER * leading[pattern] + (1 - TAKEOVER) * waiting[pattern]);
      leadingLater[pattern] = switching + (1 - switching) * leading[pattern];
      leading[pattern] = fit * leadingLater[pattern];
      total += prior[pattern] * leading[pattern];
    }
    const worth = (pattern: number, ifLeading = leading): number => (ifLeading[pattern] + waiting[pattern]) / 2 - 1;
    const promising: number[] = [];
    for (let pattern = 0; pattern < patterns.count; pattern++) {
      leading[pattern] /= total;
      if (prior[pattern] * worth(pattern) > 0) promising.push(pattern);
    }
    const best = promising.sort((a, b) => prior[b] * worth(b) - prior[a] * worth(a)).slice(0, MOST_LISTED);
    found[trial] = {
      patterns: best,
      // The trial step holds them as 32-bit floats, and importance weights must use the very same numbers.
      worths: best.map((pattern) => Math.fround(worth(pattern))),
      laterWorths: best.map((pattern) => Math.max(0, worth(pattern, leadingLater))),
    };
  }
  return found;
}

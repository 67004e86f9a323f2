import { ABSENT, type Trials } from "../../../experiment/data-set.ts";
import { sum } from "../../../stats/describe.ts";
import { type Forms, overForms } from "../grammar.ts";
import type { KindList } from "./kinds.ts";

// A rough stand-in for the filter: a hidden Markov model in which one rule leads, and is now and then replaced from the
// prior. It bears on how fast SMC converges, never on what it converges to.
const NOISE = 0.15;
const SWITCH_IF_RIGHT = 0.02;
const SWITCH_IF_WRONG = 0.08;
/** The chance on each trial that a new rule takes the lead. */
const TAKEOVER = 0.15;

/**
 * The kinds that would best explain a person's responses from one trial on. A kind's worth is how many times likelier
 * those responses are with it than with a rule from the prior, less 1. Kinds not listed are worth 0.
 */
export interface Outlook {
  kinds: Int32Array;
  worths: Float32Array;
  /** The chance of this trial's response given the later ones. */
  typical: number;
}

/** Leaves out the kinds with less than this share of all the worth on a trial. */
const NEGLIGIBLE = 1e-5;

/** One for each trial. A rule is as likely to be leading already as to be waiting to take over. */
export function outlooks(trials: Trials, list: KindList, forms: Forms): Outlook[] {
  const found = new Array<Outlook>(trials.shown.length);
  passBackward(trials, list, forms, (trial, { prior, leading, waiting }, typical) => {
    const worth = (kind: number): number => (leading[kind] + waiting[kind]) / 2 - 1;
    const promising: number[] = [];
    for (let kind = 0; kind < list.count; kind++) if (prior[kind] * worth(kind) > NEGLIGIBLE) promising.push(kind);
    found[trial] = { kinds: new Int32Array(promising), worths: new Float32Array(promising.map(worth)), typical };
  });
  return found;
}

/** Writes every kind's worth. */
export function spellOut({ kinds, worths }: Outlook, into: Float32Array): void {
  into.fill(0);
  for (let at = 0; at < kinds.length; at++) into[kinds[at]] = worths[at];
}

/** For each kind, its posterior chance of being the rule that takes the lead on a trial, summed over the trials. */
export function usefulness(trials: Trials, list: KindList, forms: Forms): Float64Array {
  const totals = new Float64Array(list.count);
  passBackward(trials, list, forms, (_, { prior, leading }) => {
    for (let kind = 0; kind < totals.length; kind++) totals[kind] += prior[kind] * leading[kind];
  });
  return totals;
}

/** The chance of the responses from a trial on, given a rule of each kind, over that given a rule from the prior. */
type Odds = Record<"prior" | "leading" | "waiting", Float64Array>;

function passBackward(
  { shown, feedback, response }: Trials,
  { count, chances, answers }: KindList,
  forms: Forms,
  visit: (trial: number, odds: Odds, typical: number) => void,
): void {
  const prior = Float64Array.from(chances, (byForm) => overForms(byForm, forms));
  const [leading, waiting] = [0, 1].map(() => new Float64Array(count).fill(1));
  const odds = { prior, leading, waiting };
  // Rules of no kind count as guessing.
  const unlisted = Math.max(0, 1 - sum(prior));
  for (let trial = shown.length - 1; trial >= 0; trial--) {
    const byAnswer = (label: number, ifAbsent: number, ifSame: number, ifNot: number): Float64Array =>
      Float64Array.of(0, 1).map((answer) => (label === ABSENT ? ifAbsent : answer === label ? ifSame : ifNot));
    const switches = byAnswer(feedback[trial], 0, SWITCH_IF_RIGHT, SWITCH_IF_WRONG);
    const fits = byAnswer(response[trial], 0.5, 1 - NOISE, NOISE);
    const row = shown[trial] * count;
    let total = unlisted / 2;
    for (let kind = 0; kind < count; kind++) {
      const answer = answers[row + kind];
      const switching = switches[answer];
      waiting[kind] = switching + (1 - switching) * (TAKEOVER * leading[kind] + (1 - TAKEOVER) * waiting[kind]);
      leading[kind] = fits[answer] * (switching + (1 - switching) * leading[kind]);
      total += prior[kind] * leading[kind];
    }
    for (let kind = 0; kind < count; kind++) leading[kind] /= total;
    visit(trial, odds, total);
  }
}

import { ABSENT, type Trials } from "../../../experiment/data-set.ts";
import { sum } from "../../../stats/describe.ts";
import { type Forms, overForms } from "../grammar.ts";
import type { Habits } from "./habits.ts";
import type { KindList } from "./kinds.ts";

/**
 * The kinds that would best explain a person's responses from one trial on. A kind's worth is how many times likelier
 * those responses are with it than with a rule from the prior, less 1. Kinds not listed are worth 0.
 */
export interface Outlook {
  trial: number;
  kinds: Int32Array;
  worths: Float32Array;
  /** The chance of this trial's response given the later ones. */
  typical: number;
}

/** The chance on each trial that a new rule takes the lead. */
const TAKEOVER = 0.15;
/** Leaves out the kinds with less than this share of all the worth on a trial. */
const NEGLIGIBLE = 1e-5;

/** One for each trial. A rule is as likely to be leading already as to be waiting to take over. */
export function outlooks(trials: Trials, list: KindList, forms: Forms, habits: Habits): Outlook[] {
  const { count, answers } = list;
  const found = new Array<Outlook>(trials.shown.length);
  const prior = priorOf(list, forms);
  /** The odds for a rule that has not yet led, if it lasts until the trial last visited. */
  const lasting = new Float64Array(count).fill(1);
  const [kinds, worths] = [new Int32Array(count), new Float32Array(count)];
  passBackward(trials, answers, prior, habits, ({ trial, joint, typical, switches }) => {
    const row = trials.shown[trial] * count;
    let listed = 0;
    for (let kind = 0; kind < count; kind++) {
      const switching = switches[answers[row + kind]];
      const leading = joint[kind] / typical;
      const waiting = switching + (1 - switching) * lasting[kind];
      lasting[kind] = TAKEOVER * leading + (1 - TAKEOVER) * waiting;
      const worth = (leading + waiting) / 2 - 1;
      kinds[listed] = kind;
      worths[listed] = worth;
      listed += +(prior[kind] * worth > NEGLIGIBLE);
    }
    found[trial] = { trial, kinds: kinds.slice(0, listed), worths: worths.slice(0, listed), typical };
  });
  return found;
}

/** Writes every kind's worth. */
export function spellOut({ kinds, worths }: Outlook, into: Float32Array): void {
  into.fill(0);
  for (let at = 0; at < kinds.length; at++) into[kinds[at]] = worths[at];
}

/** For each kind, its posterior chance of being the rule that takes the lead on a trial, summed over the trials. */
export function usefulness(trials: Trials, list: KindList, forms: Forms, habits: Habits): Float64Array {
  const prior = priorOf(list, forms);
  const totals = new Float64Array(list.count);
  passBackward(trials, list.answers, prior, habits, ({ joint, typical }) => {
    const scale = 1 / typical;
    for (let kind = 0; kind < totals.length; kind++) totals[kind] += scale * joint[kind];
  });
  return totals.map((total, kind) => total * prior[kind]);
}

function priorOf({ chances }: KindList, forms: Forms): Float64Array {
  return Float64Array.from(chances, (byForm) => overForms(byForm, forms));
}

interface Visit {
  trial: number;
  /** The chance of the responses from this trial on if a rule of each kind leads, over a typical one's from the next. */
  joint: Float64Array;
  /** Its mean over the prior. */
  typical: number;
  /** The chance that a rule is replaced on this trial, by its answer. */
  switches: Float64Array;
}

function passBackward(
  { shown, feedback, response }: Trials,
  answers: Uint8Array,
  prior: Float64Array,
  { noise, switchIfRight, switchIfWrong }: Habits,
  visit: (visit: Visit) => void,
): void {
  const count = prior.length;
  const joint = new Float64Array(count).fill(1);
  // Rules of no kind count as guessing.
  const unlisted = Math.max(0, 1 - sum(prior));
  for (let trial = shown.length - 1, typical = 1; trial >= 0; trial--) {
    const switches = byAnswer(feedback[trial], 0, switchIfRight, switchIfWrong);
    const fits = byAnswer(response[trial], 0.5, 1 - noise, noise);
    const ifReplaced = fits.map((fit, answer) => fit * switches[answer]);
    const ifKept = fits.map((fit, answer) => (fit * (1 - switches[answer])) / typical);
    typical = unlisted / 2 + stepBack(joint, prior, answers.subarray(shown[trial] * count), ifReplaced, ifKept);
    visit({ trial, joint, typical, switches });
  }
}

/** Returns the new mean over the prior. */
function stepBack(
  joint: Float64Array,
  prior: Float64Array,
  answers: Uint8Array,
  ifReplaced: Float64Array,
  ifKept: Float64Array,
): number {
  let total = 0;
  for (let kind = 0; kind < joint.length; kind++) {
    joint[kind] = ifReplaced[answers[kind]] + ifKept[answers[kind]] * joint[kind];
    total += prior[kind] * joint[kind];
  }
  return total;
}

function byAnswer(label: number, ifAbsent: number, ifSame: number, ifNot: number): Float64Array {
  if (label === ABSENT) return Float64Array.of(ifAbsent, ifAbsent);
  return label === 0 ? Float64Array.of(ifSame, ifNot) : Float64Array.of(ifNot, ifSame);
}

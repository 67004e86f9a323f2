import { countOf, percent, withCommas } from "../../common/words.ts";
import { describeLengths } from "../../experiment/categorization/designs/designs.ts";
import { cumulativeAccuracy } from "../../experiment/categorization/paradigm.ts";
import type { StimulusTable } from "../../experiment/categorization/table.ts";
import { ABSENT, type Trials } from "../../experiment/data-set.ts";
import { mean, quantiles, sum } from "../../stats/describe.ts";
import { describePeople } from "../people.ts";

/** Below this mean accuracy, swapped codes are a likelier cause than the participants. */
const SUSPICIOUS_ACCURACY = 0.4;
const CONVINCING_CHANGES = 10;

export function summarizeTrials(sessions: Trials[], table?: StimulusTable): string[] {
  const lengths = sessions.map(({ shown }) => shown.length);
  const count = (holds: (session: Trials, trial: number) => boolean): number =>
    sum(sessions.map((session) => session.shown.filter((_, trial) => holds(session, trial)).length));
  const share = (trials: number): string =>
    trials === 0 ? "none" : `${withCommas(trials)} (${percent(trials / sum(lengths), 1)})`;
  const missed = count(({ response }, trial) => response[trial] === ABSENT);
  const withheld = count(({ feedback }, trial) => feedback[trial] === ABSENT);
  const relabelled = table
    ? count(({ shown, feedback }, trial) => feedback[trial] === 1 - table.category[shown[trial]])
    : 0;
  return [
    `${describePeople(sessions.length, describeLengths(lengths))}.`,
    `Missed responses: ${share(missed)}. Trials without feedback: ${share(withheld)}.`,
    ...(relabelled > 0 ? [`The feedback differs from the task's categories on ${countOf(relabelled, "trial")}.`] : []),
    ...describeAccuracy(sessions),
  ];
}

/**
 * Whether the feedback only makes sense as "correct" and "wrong": it keeps changing for the same stimulus, whereas
 * the category that it implies in that reading never does, and is 0 for some stimuli and 1 for others.
 */
export function holdsCorrectness(sessions: Trials[]): boolean {
  let changes = 0;
  const implied = new Set<number>();
  for (const { shown, feedback, response } of sessions) {
    const lastTrial: number[] = [];
    for (const [trial, stimulus] of shown.entries()) {
      if (feedback[trial] === ABSENT || response[trial] === ABSENT) continue;
      const last = lastTrial[stimulus] ?? trial;
      const changed = feedback[trial] !== feedback[last];
      if (changed !== (response[trial] !== response[last])) return false;
      changes += Number(changed);
      implied.add(feedback[trial] ^ response[trial]);
      lastTrial[stimulus] = trial;
    }
  }
  return changes >= CONVINCING_CHANGES && implied.size === 2;
}

function describeAccuracy(sessions: Trials[]): string[] {
  const accuracies = sessions.map((session) => cumulativeAccuracy(session).at(-1) as number).filter(Number.isFinite);
  if (accuracies.length === 0) return [];
  const [lowest, highest] = quantiles(accuracies, [0, 1]).map((accuracy) => percent(accuracy));
  const spread = accuracies.length > 1 ? ` on average, from ${lowest} to ${highest}` : "";
  const doubt =
    mean(accuracies) < SUSPICIOUS_ACCURACY ? " That is below chance: are the response's 0 and 1 swapped?" : "";
  return [`Accuracy: ${percent(mean(accuracies), 1)}${spread}.${doubt}`];
}

import { numberIn } from "../../common/csv/cells.ts";
import { groupBy } from "../../common/lists.ts";
import { countOf } from "../../common/words.ts";
import { correlation, largest, median } from "../../stats/describe.ts";
import { type ComparedRun, mostProbable } from "./compared-run.ts";
import { isNotable, shiftsBetween } from "./shifts.ts";

/** What going from one run to another does to one conclusion. */
export interface Effect {
  /** A parameter's name, or a phrase such as "the most probable model". */
  about: string;
  /** The share of participants for whom it changes notably. */
  share: number;
  /** Ranks effects with equal shares. */
  size: number;
  /** A clause on what happens. */
  describe(): string;
}

const NOTABLE_PROBABILITY = 0.2;
const FEWEST_RANKED = 5;

/** Only participants whom both runs fitted count, so runs on other data have no effects. */
export function effectsBetween(from: ComparedRun, to: ComparedRun): Effect[] {
  return [...onEstimates(from, to), ...onModelChoice(from, to), ...onGroup(from, to)];
}

function onEstimates(from: ComparedRun, to: ComparedRun): Effect[] {
  return [...groupBy(shiftsBetween(from, to), ({ parameter }) => parameter)].map(([about, shifts]) => {
    const moved = shifts.filter(isNotable);
    const size = median(shifts.map(({ shift }) => Math.abs(shift)));
    const meansIn = ({ estimates }: ComparedRun): number[] =>
      shifts.map(({ subject }) => Number(estimates.get(about)?.get(subject)?.mean));

    function describe(): string {
      const width = `${median(moved.map(({ sdRatio }) => sdRatio)).toFixed(1)} times as wide`;
      const distance = `${median(moved.map(({ shift }) => Math.abs(shift))).toFixed(1)} SDs`;
      if (shifts.length === 1)
        return `the posterior moves ${shifts[0].shift > 0 ? "up" : "down"} by ${distance}, and is ${width}`;
      const r = correlation(meansIn(from), meansIn(to));
      const order = shifts.length >= FEWEST_RANKED ? `; the two runs' estimates correlate at ${r.toFixed(2)}` : "";
      return `it changes for ${moved.length} of ${shifts.length} participants, whose posteriors typically move by ${distance} and are ${width}${order}`;
    }
    return { about, share: moved.length / shifts.length, size, describe };
  });
}

function onModelChoice(from: ComparedRun, to: ComparedRun): Effect[] {
  const changes = from.sharedWith(to).flatMap((subject) => {
    const [before, after] = [from.probabilities.get(subject), to.probabilities.get(subject)];
    if (!before || !after || [...before.keys()].sort().join() !== [...after.keys()].sort().join()) return [];
    const gap = Math.max(
      ...[...before].map(([model, probability]) => Math.abs(Number(after.get(model)) - probability)),
    );
    return { gap, isReversed: mostProbable(before) !== mostProbable(after) };
  });
  if (changes.length === 0) return [];
  const size = largest(changes.map(({ gap }) => gap));
  const reversed = changes.filter(({ isReversed }) => isReversed).length;
  const share =
    changes.filter(({ gap, isReversed }) => isReversed || gap >= NOTABLE_PROBABILITY).length / changes.length;
  const describe = (): string =>
    `another model wins for ${reversed} of ${countOf(changes.length, "participant")}, and probabilities change by up to ${size.toFixed(2)}`;
  return [{ about: "the most probable model", share, size, describe }];
}

function onGroup(from: ComparedRun, to: ComparedRun): Effect[] {
  const [before, after] = [groupFindings(from), groupFindings(to)];
  if (before.size === 0 || from.sharedWith(to).length < Math.max(from.fingerprints.size, to.fingerprints.size))
    return [];
  return [...before].flatMap(([about, was]) => {
    const is = after.get(about);
    if (is === undefined) return [];
    return { about, share: Number(is !== was), size: 0, describe: () => `"${was}" becomes "${is}"` };
  });
}

/** What a run says about its sample as a whole, by what it is about. */
function groupFindings(run: ComparedRun): Map<string, string> {
  const findings = new Map<string, string>();
  const frequencies = new Map(run.rows("group_comparison").map((row) => [row.model, numberIn(row.frequency)]));
  if (frequencies.size > 0) findings.set("the group's most common model", mostProbable(frequencies));
  for (const { group, minus, parameter, statistic, q025, q975 } of run.rows("group_contrasts")) {
    const side = numberIn(q025) > 0 ? "is above zero" : numberIn(q975) < 0 ? "is below zero" : "includes zero";
    if (statistic === "mean") findings.set(`${group} minus ${minus} in ${parameter}`, `the 95% interval ${side}`);
  }
  return findings;
}

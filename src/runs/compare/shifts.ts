import type { ComparedRun } from "./compared-run.ts";
import type { Lineup } from "./lineup.ts";

/** How one participant's posterior of one parameter differs in `run` from the one in `from`. */
export interface Shift {
  run: string;
  from: string;
  subject: string;
  parameter: string;
  /** The difference of the means, over the root mean square of the two posterior SDs. */
  shift: number;
  sdRatio: number;
}

/** Well above the error of a trained network, which is a tenth or two of an SD. */
export const NOTABLE_SHIFT = 0.5;
export const NOTABLE_SD_RATIO = 1.5;

/** Each run against the first one that fitted any of the same responses. */
export function shiftsOf({ runs }: Lineup): Shift[] {
  return runs.flatMap((run, at) => {
    const from = runs.slice(0, at).find((earlier) => earlier.estimates.size > 0 && earlier.sharedWith(run).length > 0);
    return from ? shiftsBetween(from, run) : [];
  });
}

export function shiftsBetween(from: ComparedRun, run: ComparedRun): Shift[] {
  const subjects = from.sharedWith(run);
  return [...run.estimates].flatMap(([parameter, estimates]) =>
    subjects.flatMap((subject) => {
      const [before, after] = [from.estimates.get(parameter)?.get(subject), estimates.get(subject)];
      if (!before || !after) return [];
      const shift = (after.mean - before.mean) / Math.sqrt((before.sd ** 2 + after.sd ** 2) / 2);
      if (!Number.isFinite(shift)) return [];
      return { run: run.label, from: from.label, subject, parameter, shift, sdRatio: after.sd / before.sd };
    }),
  );
}

export function isNotable({ shift, sdRatio }: Shift): boolean {
  return Math.abs(shift) >= NOTABLE_SHIFT || Math.max(sdRatio, 1 / sdRatio) >= NOTABLE_SD_RATIO;
}

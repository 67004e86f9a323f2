import { countOf, listOf, withCommas } from "../../common/words.ts";
import type { Verdict } from "../../findings/findings.ts";
import { logBinomialTail } from "../../stats/count-probabilities.ts";

export interface Tested {
  id: string;
  pValue: number;
}

/** A participant whose p-value is at most this is an outlier. */
export const OUTLYING = 0.025;

const MOST_NAMED = 3;

/**
 * Warns when there are more outliers than chance explains, and fails when most participants are outliers beyond doubt.
 * `who` names them: "2 of 27 participants (14 and 9)".
 */
export function checkOutliers(people: Tested[]): { verdict: Verdict["verdict"]; count: number; who: string } {
  const outliers = people.filter(({ pValue }) => pValue <= OUTLYING).sort((one, other) => one.pValue - other.pValue);
  const count = outliers.length;
  const chance = Math.exp(logBinomialTail(count, people.length, OUTLYING));
  const isGross = count > people.length / 2 && Math.min(chance, people.length * outliers[0].pValue) < 0.003;
  const verdict = isGross ? "fail" : chance < 0.05 ? "warn" : "pass";
  const ids = outliers.slice(0, MOST_NAMED).map(({ id }) => id);
  const named = listOf(count > MOST_NAMED ? [...ids, countOf(count - MOST_NAMED, "other")] : ids);
  const who =
    people.length === 1
      ? `participant ${people[0].id}`
      : `${withCommas(count)} of ${countOf(people.length, "participant")} (${named})`;
  return { verdict, count, who };
}

import { countOf, listOf, withCommas } from "../../common/words.ts";
import type { Verdict } from "../../findings/findings.ts";
import { logBinomialTail } from "../../stats/count-probabilities.ts";

export interface Tested {
  id: string;
  pValue: number;
}

/** A participant whose p-value is at most this is an outlier. */
export const OUTLYING = 0.025;

const EXTREME = 0.003;
const MOST_NAMED = 3;

/**
 * Warns when there are more outliers than chance explains, and fails when most p-values are at most `extreme`.
 * `who` names them.
 */
export function checkOutliers(
  people: Tested[],
  extreme = EXTREME,
): { verdict: Verdict["verdict"]; count: number; who: string } {
  const outliers = people.filter(({ pValue }) => pValue <= OUTLYING).sort((one, other) => one.pValue - other.pValue);
  const count = outliers.length;
  const chance = Math.exp(logBinomialTail(count, people.length, OUTLYING));
  const isGross = outliers.filter(({ pValue }) => pValue <= extreme).length > people.length / 2;
  const verdict = isGross ? "fail" : chance < 0.05 ? "warn" : "pass";
  return { verdict, count, who: nameParticipants(outliers, people.length) };
}

/** "2 of 27 participants (14 and 9)", or "participant 14" when there is no one else. */
export function nameParticipants(some: { id: string }[], total: number): string {
  const ids = some.slice(0, MOST_NAMED).map(({ id }) => id);
  const named = listOf(some.length > MOST_NAMED ? [...ids, countOf(some.length - MOST_NAMED, "other")] : ids);
  return total === 1
    ? `participant ${named}`
    : `${withCommas(some.length)} of ${countOf(total, "participant")} (${named})`;
}

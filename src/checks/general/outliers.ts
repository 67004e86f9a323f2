import { type Named, nameParticipants } from "../../experiment/naming.ts";
import type { Verdict } from "../../findings/findings.ts";
import { logBinomialTail } from "../../stats/count-probabilities.ts";

export interface Tested extends Named {
  pValue: number;
}

/** A participant whose p-value is at most this is an outlier. */
export const OUTLYING = 0.025;

const EXTREME = 0.003;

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

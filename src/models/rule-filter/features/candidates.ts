import { times } from "../../../common/lists.ts";
import type { Stimuli } from "../../../experiment/data-set.ts";
import type { Forms } from "../grammar.ts";
import type { ChainRule } from "../rule.ts";
import { ruleSpace } from "../rule-space.ts";

/** A rule that stands for this much of the grammar's prior. */
export interface Candidate {
  rule: ChainRule;
  probability: number;
}

/** One for each pattern of answers that the grammar can give, where the table is small enough to list them. */
export function listedCandidates(stimuli: Stimuli, forms: Forms): Candidate[] | undefined {
  const { patterns } = ruleSpace(stimuli);
  if (!patterns?.covers(forms)) return undefined;
  return patterns.rules
    .map((rule, pattern) => ({ rule, probability: patterns.probability(pattern, forms) }))
    .filter(({ probability }) => probability > 0);
}

export const MOST_PROBES = 256;

/** The stimuli on which rules are compared, spread over the table. */
export function probesOf({ count }: Stimuli): number[] {
  const probes = Math.min(MOST_PROBES, count);
  return times(probes, (probe) => Math.floor((probe * count) / probes));
}

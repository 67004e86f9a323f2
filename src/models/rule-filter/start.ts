import type { Stimuli } from "../../experiment/data-set.ts";
import type { Random } from "../../stats/random.ts";
import { ChainFilter } from "./chain-filter.ts";
import type { FilterValues, RuleFilter } from "./filter.ts";
import { formsOf, Grammar, longestRule } from "./grammar.ts";
import { KERNELS, type KernelName } from "./kernels.ts";
import { PatternFilter } from "./pattern-filter.ts";
import { ruleSpace } from "./rule-space.ts";

/** A new learner, in the fastest form that gives the right answers to these stimuli. */
export function startFilter(kernel: KernelName, values: FilterValues, stimuli: Stimuli, random: Random): RuleFilter {
  const { patterns } = ruleSpace(stimuli);
  const forms = formsOf(values, stimuli.features.length);
  return kernel === "prior" && patterns?.covers(forms)
    ? PatternFilter.start({ patterns, forms, values, random })
    : startWithWholeRules(kernel, values, stimuli, random);
}

/** A new learner whose rules have their own thresholds, so that they also apply to stimuli outside the table. */
export function startWithWholeRules(
  kernel: KernelName,
  values: FilterValues,
  stimuli: Stimuli,
  random: Random,
): RuleFilter {
  const forms = formsOf(values, stimuli.features.length);
  const grammar = new Grammar(ruleSpace(stimuli).levels, forms, random);
  return ChainFilter.start({ stimuli, grammar, kernel: KERNELS[kernel], values, forms, random });
}

/** A slot has a weight and a tag, and a chain takes 9 bytes a link, with padding. */
export function bytesOf(values: FilterValues, { features }: Stimuli): number {
  return values.n_particles * (32 + 9 * longestRule(formsOf(values, features.length)));
}

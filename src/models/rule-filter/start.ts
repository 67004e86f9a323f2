import type { Stimuli } from "../../experiment/data-set.ts";
import type { Random } from "../../stats/random.ts";
import { EVEN, RuleFilter } from "./filter.ts";
import { formsOf, Grammar, type GrammarSettings } from "./grammar.ts";
import { KERNELS, type KernelName, type KernelSettings } from "./kernels.ts";
import { ChainRepertoire, PatternRepertoire, type Repertoire } from "./repertoire.ts";
import type { ChainRule } from "./rule.ts";
import { ruleSpace } from "./rule-space.ts";

export type FilterValues = Record<"eps" | "n_particles" | "mu" | "resample_threshold", number> &
  GrammarSettings &
  KernelSettings;

/** A new learner, in the fastest form that gives the right answers to these stimuli. */
export function startFilter(kernel: KernelName, values: FilterValues, stimuli: Stimuli, random: Random): RuleFilter {
  const { patterns } = ruleSpace(stimuli);
  const forms = formsOf(values, stimuli.features.length);
  return kernel === "prior" && patterns?.covers(forms)
    ? newFilter(new PatternRepertoire(patterns, forms, random), values, random)
    : startWithWholeRules(kernel, values, stimuli, random);
}

/** A new learner whose rules have their own thresholds, so that they also apply to stimuli outside the table. */
export function startWithWholeRules(
  kernel: KernelName,
  values: FilterValues,
  stimuli: Stimuli,
  random: Random,
): RuleFilter<ChainRule> {
  const grammar = new Grammar(ruleSpace(stimuli).levels, formsOf(values, stimuli.features.length), random);
  return newFilter(new ChainRepertoire(stimuli, grammar, KERNELS[kernel], values), values, random);
}

function newFilter<Held>(repertoire: Repertoire<Held>, values: FilterValues, random: Random): RuleFilter<Held> {
  const { eps, mu, n_particles, resample_threshold } = values;
  const count = Math.round(n_particles);
  const rules = new Array<Held>(count);
  const weights = new Array<number>(count);
  for (let slot = 0; slot < count; slot++) {
    rules[slot] = repertoire.fresh();
    weights[slot] = EVEN;
  }
  const meanGap = 1 / Math.abs(Math.log1p(-mu));
  const traits = { eps, meanGap, resampleThreshold: resample_threshold, repertoire, random };
  return new RuleFilter(traits, rules, weights, EVEN * count);
}

import { type TNumber, Type } from "@sinclair/typebox";
import { groupBy } from "../../common/lists.ts";
import type { Setup } from "../../models/model.ts";
import type { FilterValues } from "../../models/rule-filter/filter.ts";
import { type RuleFilter, weightsOf } from "../../models/rule-filter/filter.ts";
import type { ChainRule } from "../../models/rule-filter/rule.ts";
import { type FilterSettings, MOST_RULES } from "../../models/rule-filter/settings.ts";
import type { Study } from "../../models/study.ts";
import { mean, sum } from "../../stats/describe.ts";
import type { Workflow } from "../../workflow/workflow.ts";

export type FilterSetup = Setup<FilterSettings>;

export function needsFilter({ setup }: Workflow): string | undefined {
  return setup.model.type === "rule_filter"
    ? undefined
    : "looks inside the rule filter, which is not this spec's model";
}

export function filterSetup({ setup }: Workflow): FilterSetup {
  return setup as FilterSetup;
}

export function rate(description: string, usual?: number): TNumber {
  return Type.Number({ description, minimum: 0, maximum: 1, default: usual });
}

export function capacity(description: string, usual?: number): TNumber {
  return Type.Number({ description, minimum: 1, maximum: MOST_RULES, multipleOf: 1, default: usual });
}

/** The book's learner for forward simulations. */
const USUAL = { eps: 0.1, n_particles: 100, mu: 0.05 };

/** What a study chooses comes first, then what the spec fixes, then the book's values and the model's settings. */
export function valuesFor({ prior }: Study, { model }: FilterSetup, chosen: Partial<FilterValues>): FilterValues {
  return { ...model, ...USUAL, ...prior.fixed, ...chosen };
}

/** Each distinct rule with the weight of all its copies. */
export function pooledRules(filter: RuleFilter): Map<ChainRule, number> {
  const held = weightsOf(filter).map((weight, slot) => ({ rule: filter.ruleAt(slot), weight }));
  const copies = groupBy(held, ({ rule }) => JSON.stringify(rule));
  return new Map([...copies.values()].map((same) => [same[0].rule, sum(same.map(({ weight }) => weight))]));
}

export const WINDOW = 5;

/** The mean over each trial and the few before it. NaN stands for a trial that cannot be scored. */
export function rolling(scores: number[]): number[] {
  return scores.map((_, trial) => {
    const window = scores.slice(Math.max(0, trial + 1 - WINDOW), trial + 1);
    return mean(window.filter((score) => !Number.isNaN(score)));
  });
}

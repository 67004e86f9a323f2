import type { Stimuli } from "../../experiment/data-set.ts";
import { printRule } from "../../rules/print.ts";
import { countBelow } from "../../stats/ranks.ts";
import type { Levels } from "./grammar.ts";
import { ChainRule } from "./rule.ts";
import { ruleSpace } from "./rule-space.ts";

/** A feature with more values than this has its range cut into this many cells. */
const CELLS = 7;

/** Its plain form as text, or "always 0" or "always 1" if it gives every stimulus the same answer. */
export function inPlainWords(rule: ChainRule, stimuli: Stimuli): string {
  const first = rule.says(stimuli, 0);
  for (let stimulus = 1; stimulus < stimuli.count; stimulus++) {
    if (rule.says(stimuli, stimulus) === first) continue;
    return printRule(plainForm(rule, ruleSpace(stimuli).levels).toRule(), stimuli.features, 4);
  }
  return `always ${first}`;
}

/**
 * One spelling for rules that say (nearly) the same: without "not", with each threshold in the middle of its gap or
 * cell, and with conditions that share an op in the order of their features.
 */
export function plainForm({ links, category }: ChainRule, levels: readonly Levels[]): ChainRule {
  const isNegated = category === 0;
  const plain = links.map(({ feature, above, threshold, and }) => ({
    feature,
    above: above !== isNegated,
    threshold: middleOfCell(threshold, levels[feature]),
    and: and !== isNegated,
  }));
  // The last link joins nothing, so it counts as sharing the op before it.
  const { and } = plain[Math.max(0, plain.length - 2)];
  const outer = plain.length > 2 && plain[0].and !== and ? plain.splice(0, 1) : [];
  const inner = plain.sort((a, b) => a.feature - b.feature).map((link) => ({ ...link, and }));
  return new ChainRule([...outer, ...inner], 1);
}

function middleOfCell(threshold: number, values: Levels): number {
  const [lowest, highest] = [values[0], values[values.length - 1]];
  if (threshold <= lowest || threshold >= highest) return threshold;
  if (values.length <= CELLS + 1) {
    const above = countBelow(values, threshold);
    return (values[above - 1] + values[above]) / 2;
  }
  const width = (highest - lowest) / CELLS;
  return lowest + width * (Math.floor((threshold - lowest) / width) + 0.5);
}

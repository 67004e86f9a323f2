import { LRUCache } from "lru-cache";
import { times } from "../../common/lists.ts";
import { featuresOf } from "../../experiment/categorization/stimuli.ts";
import type { Stimuli } from "../../experiment/data-set.ts";
import { parseRule } from "../../rules/parse.ts";
import { holds, type Rule } from "../../rules/rule.ts";
import { type MixtureSettings, WRITTEN_SETS } from "./settings.ts";

/** What each rule says (0 or 1) about each stimulus: `answers[stimulus][rule]`. */
export type Answers = number[][];

export class RuleSet {
  readonly rules: Rule[];
  private readonly known = new LRUCache<string, Answers>({ max: 64 });

  constructor({ rules, found }: MixtureSettings, features: string[]) {
    const texts = rules === "B" ? found : typeof rules === "string" ? WRITTEN_SETS[rules] : rules;
    if (!texts) throw new Error("Rule set B was used before it had been found.");
    this.rules = texts.map((text) => parseRule(text, features));
  }

  answersTo(stimuli: Stimuli): Answers {
    const answers = this.known.get(stimuli.id) ?? answersOf(this.rules, stimuli);
    this.known.set(stimuli.id, answers);
    return answers;
  }
}

export function answersOf(rules: Rule[], stimuli: Stimuli): Answers {
  return times(stimuli.count, (stimulus) => rules.map((rule) => Number(holds(rule, featuresOf(stimuli, stimulus)))));
}

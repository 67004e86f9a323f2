import type { Stimuli } from "../../experiment/data-set.ts";
import type { Rule } from "../../rules/rule.ts";

export interface Test {
  feature: number;
  /** `feature > threshold`, or else `feature < threshold`. */
  above: boolean;
  threshold: number;
}

export interface Link extends Test {
  /** Whether AND, rather than OR, joins it to all the links after it. */
  and: boolean;
}

/** A rule of the filter's grammar. Flat and nested rules alike are chains: A op (B op (C op …)). */
export class ChainRule {
  readonly links: readonly Link[];
  /** What it says when the formula holds. */
  readonly category: number;
  // Resampling fills a learner with copies of a few rules, which are then asked about the same stimulus.
  private lastStimulus = -1;
  private lastAnswer = 0;

  constructor(links: readonly Link[], category: number) {
    this.links = links;
    this.category = category;
  }

  /** A rule is only ever asked about the table that it was drawn for. */
  says(stimuli: Stimuli, stimulus: number): number {
    if (stimulus === this.lastStimulus) return this.lastAnswer;
    const row = stimulus * stimuli.features.length;
    let holds = false;
    for (const { feature, above, threshold, and } of this.links) {
      const value = stimuli.values[row + feature];
      holds = above ? value > threshold : value < threshold;
      if (holds !== and) break;
    }
    this.lastStimulus = stimulus;
    this.lastAnswer = holds ? this.category : 1 - this.category;
    return this.lastAnswer;
  }

  /** The formula that holds where this rule says 1. */
  toRule(): Rule {
    const formula = formulaOf(this.links);
    return this.category === 1 ? formula : { kind: "not", rule: formula };
  }
}

function formulaOf([{ feature, above, threshold, and }, ...rest]: readonly Link[]): Rule {
  const first: Rule = { kind: "condition", feature, comparison: above ? ">" : "<", threshold };
  if (rest.length === 0) return first;
  const kind = and ? "and" : "or";
  const others = formulaOf(rest);
  return { kind, rules: others.kind === kind ? [first, ...others.rules] : [first, others] };
}

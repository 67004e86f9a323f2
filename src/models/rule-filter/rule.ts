import { times } from "../../common/lists.ts";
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
export interface Chain {
  readonly links: readonly Link[];
  /** What it says when the formula holds. */
  readonly category: number;
}

/** A chain that is written over by the next of its length. Learners go through rules too fast to allocate each. */
export interface Draft extends Chain {
  category: number;
}

const drafts: Draft[] = [];

export function draftOf(length: number): Draft {
  // A NaN makes V8 keep the threshold as a double from the start.
  drafts[length] ??= {
    links: times(length, () => ({ feature: 0, above: false, threshold: Number.NaN, and: false })),
    category: 0,
  };
  return drafts[length];
}

/** A chain that lasts. */
export class ChainRule implements Chain {
  readonly links: readonly Link[];
  readonly category: number;

  static copyOf({ links, category }: Chain): ChainRule {
    return new ChainRule(
      links.map((link) => ({ ...link })),
      category,
    );
  }

  constructor(links: readonly Link[], category: number) {
    this.links = links;
    this.category = category;
  }

  says({ values, features }: Stimuli, stimulus: number): number {
    let holds = false;
    for (let at = 0; at < this.links.length; at++) {
      const { feature, above, threshold, and } = this.links[at];
      const value = values[stimulus * features.length + feature];
      holds = above ? value > threshold : value < threshold;
      // A false condition settles an AND, and a true one an OR.
      if (holds !== and) break;
    }
    return holds ? this.category : 1 - this.category;
  }

  /** The formula that holds where this rule says 1. */
  toRule(): Rule {
    const formula = formulaOf(this.links);
    return this.category === 1 ? formula : { kind: "not", rule: formula };
  }
}

/** Rule r's answer to stimulus s is at s · rules.length + r. */
export function answersOf(rules: readonly ChainRule[], stimuli: Stimuli): Uint8Array {
  const answers = new Uint8Array(stimuli.count * rules.length);
  for (const [at, rule] of rules.entries()) {
    for (let stimulus = 0; stimulus < stimuli.count; stimulus++)
      answers[stimulus * rules.length + at] = rule.says(stimuli, stimulus);
  }
  return answers;
}

function formulaOf([{ feature, above, threshold, and }, ...rest]: readonly Link[]): Rule {
  const first: Rule = { kind: "condition", feature, comparison: above ? ">" : "<", threshold };
  if (rest.length === 0) return first;
  const kind = and ? "and" : "or";
  const others = formulaOf(rest);
  return { kind, rules: others.kind === kind ? [first, ...others.rules] : [first, others] };
}

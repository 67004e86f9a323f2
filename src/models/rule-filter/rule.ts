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

const USUAL_LENGTH = 3;

/** A rule of the filter's grammar. Flat and nested rules alike are chains: A op (B op (C op …)). */
export class ChainRule {
  readonly links: readonly Link[];
  /** What it says when the formula holds. */
  readonly category: number;
  /** The links again, last first, as the numbers that `says` reads: feature, sign, sign × threshold, and 1 for OR. */
  private readonly program: number[] = [];

  constructor(links: readonly Link[], category: number) {
    this.links = links;
    this.category = category;
    // Repeating the last link changes no answer, and gives nearly all rules a loop of one length.
    for (let at = Math.max(links.length, USUAL_LENGTH) - 1; at >= 0; at--) {
      const { feature, above, threshold, and } = links[Math.min(at, links.length - 1)];
      const sign = above ? 1 : -1;
      this.program.push(feature, sign, sign * threshold, this.program.length > 0 && and ? 0 : 1);
    }
  }

  /** In arithmetic, because a processor can predict none of these branches. */
  says({ values, features }: Stimuli, stimulus: number): number {
    const { program } = this;
    const row = stimulus * features.length;
    let holds = 0;
    for (let at = 0; at < program.length; at += 4) {
      const passes = +(program[at + 1] * values[row + (program[at] | 0)] > program[at + 2]);
      holds = (passes + holds + (program[at + 3] | 0)) >> 1;
    }
    return 1 ^ holds ^ this.category;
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

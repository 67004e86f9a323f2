import type { Stimuli } from "../../../experiment/data-set.ts";
import type { RuleFilter } from "../filter.ts";
import type { Patterns } from "../patterns.ts";
import { answersOf } from "../rule.ts";
import { loadStep } from "../step.ts";

/** Numbered sets of rules that answer alike. No rule is of two kinds, and it may be of none. */
export interface KindList {
  count: number;
  /** Each kind's probability within form 0 (nested) and within each form k (flat, k conditions). */
  chances: number[][];
  /** Kind k's answer to stimulus s is at s · count + k. */
  answers: Uint8Array;
}

/** Kinds that a learner's rules can be told by, and made of. */
export interface Kinds<Filter extends RuleFilter> extends KindList {
  formCount: number;
  /** `count` for a rule of no kind. */
  kindAt(learner: Filter, slot: number): number;
  /** Puts in a rule drawn from the prior, given that it is of this kind. */
  plant(learner: Filter, slot: number, kind: number): void;
}

/** Each pattern is a kind, and a learner's rules come tagged with it. */
export function patternKinds({ count, formCount, chances, rules }: Patterns, stimuli: Stimuli): Kinds<RuleFilter> {
  const step = loadStep();
  return {
    count,
    formCount,
    chances,
    answers: answersOf(rules, stimuli),
    kindAt: ({ address }, slot) => step.tagOf(address, slot),
    plant: ({ address }, slot, pattern) => step.setPattern(address, slot, pattern),
  };
}

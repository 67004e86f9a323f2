import type { Stimuli } from "../../experiment/data-set.ts";
import type { Random } from "../../stats/random.ts";
import type { Forms, Grammar } from "./grammar.ts";
import type { Kernel, KernelSettings } from "./kernels.ts";
import type { Patterns } from "./patterns.ts";
import type { ChainRule } from "./rule.ts";

/** Where one learner's rules come from, and what they say. `Held` is the shape in which the learner keeps a rule. */
export interface Repertoire<Held> {
  says(rule: Held, stimulus: number): number;
  /** A draw from the grammar. */
  fresh(): Held;
  /** Called before the first mutation of a trial. */
  review(held: { rules: readonly Held[]; weights: readonly number[] }): void;
  mutated(rule: Held): Held;
  spelledOut(rule: Held): ChainRule;
}

/** Keeps only the number of a rule's answer pattern, which is all that matters under the `prior` kernel. */
export class PatternRepertoire implements Repertoire<number> {
  readonly patterns: Patterns;
  readonly forms: Forms;
  private readonly random: Random;

  constructor(patterns: Patterns, forms: Forms, random: Random) {
    this.patterns = patterns;
    this.forms = forms;
    this.random = random;
  }

  says(pattern: number, stimulus: number): number {
    return this.patterns.answers[stimulus * this.patterns.count + pattern];
  }

  fresh(): number {
    const { forms, random } = this;
    const form = +(random.uniform() > forms.nestedShare) * (1 + random.below(forms.longestFlat));
    return this.patterns.samplers.draw(form, random);
  }

  review(): void {}

  mutated(): number {
    return this.fresh();
  }

  spelledOut(pattern: number): ChainRule {
    return this.patterns.rules[pattern];
  }
}

/** Keeps whole rules, for large tables of stimuli and for kernels that look inside a rule. */
export class ChainRepertoire implements Repertoire<ChainRule> {
  mutated = (rule: ChainRule): ChainRule => rule;
  private readonly stimuli: Stimuli;
  private readonly grammar: Grammar;
  private readonly kernel: Kernel;
  private readonly settings: KernelSettings;

  constructor(stimuli: Stimuli, grammar: Grammar, kernel: Kernel, settings: KernelSettings) {
    this.stimuli = stimuli;
    this.grammar = grammar;
    this.kernel = kernel;
    this.settings = settings;
  }

  says(rule: ChainRule, stimulus: number): number {
    return rule.says(this.stimuli, stimulus);
  }

  fresh(): ChainRule {
    return this.grammar.rule();
  }

  review(held: { rules: readonly ChainRule[]; weights: readonly number[] }): void {
    this.mutated = this.kernel(this.grammar, this.settings, held);
  }

  spelledOut(rule: ChainRule): ChainRule {
    return rule;
  }
}

import type { Stimuli } from "../../experiment/data-set.ts";
import { allocate, type FilterValues, type RuleFilter, weightsOf } from "./filter.ts";
import type { Grammar } from "./grammar.ts";
import type { Kernel } from "./kernels.ts";
import type { ChainRule } from "./rule.ts";
import { type Address, loadStep } from "./step.ts";

/** What a learner shares with its copies. */
interface Traits {
  stimuli: Stimuli;
  grammar: Grammar;
  kernel: Kernel;
  values: FilterValues;
}

/**
 * Keeps whole rules, for large tables of stimuli and for kernels that look inside a rule. On each trial it tells the
 * trial step what the rules say, and then follows the step's choice of which are resampled and which mutate.
 */
export class ChainFilter implements RuleFilter {
  readonly address: Address;
  readonly size: number;
  private readonly step = loadStep();
  private readonly traits: Traits;
  private rules: ChainRule[];
  /** The stimulus whose answers the trial step holds, if any. */
  private answered = -1;

  static start(traits: Traits): ChainFilter {
    const { grammar, values } = traits;
    const rules: ChainRule[] = [];
    while (rules.length < Math.round(values.n_particles)) rules.push(grammar.rule());
    return new ChainFilter(allocate(values, grammar.random), traits, rules);
  }

  private constructor(address: Address, traits: Traits, rules: ChainRule[]) {
    this.address = address;
    this.size = rules.length;
    this.traits = traits;
    this.rules = rules;
  }

  predict(stimulus: number): number {
    this.answer(stimulus);
    return this.step.predict(this.address, 0);
  }

  learn(stimulus: number, feedback: number): void {
    this.reweigh(stimulus, feedback);
    this.renew();
  }

  reweigh(stimulus: number, feedback: number): void {
    this.answer(stimulus);
    this.step.reweigh(this.address, 0, feedback);
  }

  renew(): void {
    const { step, address } = this;
    this.answered = -1;
    if (step.resampleIfUneven(address)) this.rules = this.rules.map((_, slot, old) => old[step.tagOf(address, slot)]);
    const count = step.chooseMutants(address);
    if (count === 0) return;
    const { rules } = this;
    const { kernel, grammar, values } = this.traits;
    const mutated = kernel(grammar, values, () => ({ rules, weights: weightsOf(this) }));
    for (let index = 0; index < count; index++) {
      const slot = step.mutant(index);
      rules[slot] = mutated(rules[slot]);
    }
  }

  ruleAt(slot: number): ChainRule {
    return this.rules[slot];
  }

  copy(): ChainFilter {
    const { random } = this.traits.grammar;
    const address = this.step.clone(this.address, random.int32(), random.int32());
    return new ChainFilter(address, this.traits, this.rules.slice());
  }

  release(): void {
    this.step.release(this.address);
  }

  private answer(stimulus: number): void {
    if (stimulus === this.answered) return;
    const { step, address, rules } = this;
    const { stimuli } = this.traits;
    for (let slot = 0; slot < rules.length; slot++)
      step.setRule(address, slot, slot, rules[slot].says(stimuli, stimulus));
    this.answered = stimulus;
  }
}

import type { Stimuli } from "../../experiment/data-set.ts";
import { allocate, type Traits as CommonTraits, type RuleFilter, weightsOf } from "./filter.ts";
import { type Grammar, NESTED_SIZE } from "./grammar.ts";
import type { HeldRules, Kernel } from "./kernels.ts";
import { ChainRule, type Link } from "./rule.ts";
import { type Address, loadStep, type Step } from "./step.ts";

let step: Step;
/** The table that the trial step shows stimuli from at present. */
let loaded: Stimuli | undefined;

interface Traits extends CommonTraits {
  stimuli: Stimuli;
  grammar: Grammar;
  kernel: Kernel;
}

/**
 * Keeps whole rules, for large tables of stimuli and for kernels that look inside a rule. They are drawn here, and then
 * live in the trial step's memory, which answers, resamples and copies them.
 */
export class ChainFilter implements RuleFilter, HeldRules {
  readonly address: Address;
  readonly traits: Traits;
  /** The stimulus whose answers the trial step holds, if any. */
  private shown = -1;

  static start(traits: Traits): ChainFilter {
    const { stimuli, grammar, values, forms, random } = traits;
    load(stimuli);
    const rules: ChainRule[] = [];
    while (rules.length < Math.round(values.n_particles)) rules.push(grammar.rule());
    const address = allocate(values, random, Math.max(NESTED_SIZE, forms.longestFlat));
    const filter = new ChainFilter(address, traits);
    for (let slot = 0; slot < rules.length; slot++) filter.setRule(slot, rules[slot]);
    return filter;
  }

  private constructor(address: Address, traits: Traits) {
    this.address = address;
    this.traits = traits;
  }

  get size(): number {
    return Math.round(this.traits.values.n_particles);
  }

  predict(stimulus: number): number {
    load(this.traits.stimuli);
    this.shown = stimulus;
    return step.showStimulus(this.address, stimulus);
  }

  learn(stimulus: number, feedback: number): void {
    this.reweigh(stimulus, feedback);
    this.renew();
  }

  reweigh(stimulus: number, feedback: number): void {
    if (stimulus !== this.shown) this.predict(stimulus);
    step.reweigh(this.address, 0, feedback);
  }

  renew(): void {
    // Showing a stimulus also marks each slot, so that resampling can be followed.
    if (this.shown < 0) this.predict(0);
    this.shown = -1;
    const count = step.renewChains(this.address);
    if (count === 0) return;
    const { kernel, grammar, values } = this.traits;
    const mutated = kernel(grammar, values, this);
    for (let index = 0; index < count; index++) {
      const slot = step.mutant(index);
      this.setRule(slot, mutated(slot));
    }
  }

  setRule(slot: number, { links, category }: ChainRule): void {
    for (let at = 0; at < links.length; at++) {
      const { feature, above, threshold, and } = links[at];
      step.setLink(this.address, slot, at, feature, +above, threshold, +and);
    }
    step.setEnd(this.address, slot, links.length, category);
  }

  ruleAt(slot: number): ChainRule {
    const { address } = this;
    const links: Link[] = [];
    for (let at = 0, length = this.lengthAt(slot); at < length; at++) {
      links.push({
        feature: this.featureAt(slot, at),
        above: step.isAbove(address, slot, at) === 1,
        threshold: step.thresholdOf(address, slot, at),
        and: step.isAnd(address, slot, at) === 1,
      });
    }
    return new ChainRule(links, step.categoryOf(address, slot));
  }

  lengthAt(slot: number): number {
    return step.lengthOf(this.address, slot);
  }

  featureAt(slot: number, link: number): number {
    return step.featureOf(this.address, slot, link);
  }

  weights(): number[] {
    return weightsOf(this);
  }

  copy(): ChainFilter {
    const { random } = this.traits;
    const copy = new ChainFilter(step.clone(this.address, random.int32(), random.int32()), this.traits);
    copy.shown = this.shown;
    return copy;
  }

  release(): void {
    step.release(this.address);
  }
}

function load(stimuli: Stimuli): void {
  if (stimuli === loaded) return;
  step = loadStep();
  const address = step.roomForStimuli(stimuli.count, stimuli.features.length);
  new Float64Array(step.memory.buffer, address, stimuli.values.length).set(stimuli.values);
  loaded = stimuli;
}

import type { Stimuli } from "../../experiment/data-set.ts";
import { allocate, type Traits as CommonTraits, type RuleFilter, seeded, weightsOf } from "./filter.ts";
import { type Grammar, longestRule } from "./grammar.ts";
import type { HeldRules, Kernel } from "./kernels.ts";
import { type Chain, ChainRule, type Draft, draftOf } from "./rule.ts";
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
    const links = longestRule(forms);
    const address = allocate(values, links, Math.round(values.n_particles) * step.chainBytes(links));
    const filter = new ChainFilter(address, traits);
    for (let slot = 0, { size } = filter; slot < size; slot++) filter.setRule(slot, grammar.draft());
    seeded(filter.address, random);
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

  setRule(slot: number, { links, category }: Chain): void {
    for (let at = 0; at < links.length; at++) {
      const { feature, above, threshold, and } = links[at];
      step.setLink(this.address, slot, at, feature, +above, threshold, +and);
    }
    step.setEnd(this.address, slot, links.length, category);
  }

  ruleAt(slot: number): ChainRule {
    return ChainRule.copyOf(this.draftAt(slot));
  }

  draftAt(slot: number): Draft {
    const { address } = this;
    const draft = draftOf(this.lengthAt(slot));
    for (let at = 0; at < draft.links.length; at++) {
      const link = draft.links[at];
      link.feature = this.featureAt(slot, at);
      link.above = step.isAbove(address, slot, at) === 1;
      link.threshold = step.thresholdOf(address, slot, at);
      link.and = step.isAnd(address, slot, at) === 1;
    }
    draft.category = step.categoryOf(address, slot);
    return draft;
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
    const copy = new ChainFilter(seeded(step.clone(this.address), this.traits.random), this.traits);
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

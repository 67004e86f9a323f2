import { allocate, type Traits as CommonTraits, type RuleFilter, seeded } from "./filter.ts";
import type { Patterns } from "./patterns.ts";
import type { ChainRule } from "./rule.ts";
import { type Address, loadStep, type Step } from "./step.ts";

let step: Step;
/** The table that the trial step draws from at present. */
let loaded: Patterns | undefined;

interface Traits extends CommonTraits {
  patterns: Patterns;
}

/** Keeps only each rule's answer pattern, which is all that matters under the `prior` kernel. */
export class PatternFilter implements RuleFilter {
  readonly address: Address;
  readonly traits: Traits;

  static start(traits: Traits): PatternFilter {
    const { patterns, forms, values, random } = traits;
    load(patterns);
    const address = seeded(allocate(values), random);
    step.drawPatterns(address, forms.nestedShare, forms.longestFlat);
    return new PatternFilter(address, traits);
  }

  private constructor(address: Address, traits: Traits) {
    this.address = address;
    this.traits = traits;
  }

  get size(): number {
    return Math.round(this.traits.values.n_particles);
  }

  predict(stimulus: number): number {
    return step.predict(this.address, stimulus);
  }

  learn(stimulus: number, feedback: number): void {
    load(this.traits.patterns);
    step.learnPatterns(this.address, stimulus, feedback);
  }

  reweigh(stimulus: number, feedback: number): void {
    step.reweigh(this.address, stimulus, feedback);
  }

  renew(): void {
    load(this.traits.patterns);
    step.renewPatterns(this.address);
  }

  ruleAt(slot: number): ChainRule {
    return this.traits.patterns.rules[step.tagOf(this.address, slot)];
  }

  copy(): PatternFilter {
    return new PatternFilter(seeded(step.clone(this.address), this.traits.random), this.traits);
  }

  release(): void {
    step.release(this.address);
  }
}

function load(patterns: Patterns): void {
  if (patterns === loaded) return;
  step = loadStep();
  const address = step.roomForPatterns(patterns.count, patterns.table.byteLength);
  new Uint32Array(step.memory.buffer, address).set(patterns.table);
  loaded = patterns;
}

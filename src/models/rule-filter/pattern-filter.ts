import type { Random } from "../../stats/random.ts";
import { allocate, type FilterValues, type RuleFilter } from "./filter.ts";
import type { Forms } from "./grammar.ts";
import type { Patterns } from "./patterns.ts";
import type { ChainRule } from "./rule.ts";
import { type Address, loadStep, type Step } from "./step.ts";

let step: Step;
/** The table that the trial step draws from at present. */
let loaded: Patterns | undefined;

/** Keeps only each rule's answer pattern, which is all that matters under the `prior` kernel. */
export class PatternFilter implements RuleFilter {
  readonly address: Address;
  readonly size: number;
  private readonly patterns: Patterns;
  private readonly random: Random;

  static start(patterns: Patterns, forms: Forms, values: FilterValues, random: Random): PatternFilter {
    load(patterns);
    const address = allocate(values, random);
    step.drawPatterns(address, forms.nestedShare, forms.longestFlat);
    return new PatternFilter(address, Math.round(values.n_particles), patterns, random);
  }

  private constructor(address: Address, size: number, patterns: Patterns, random: Random) {
    this.address = address;
    this.size = size;
    this.patterns = patterns;
    this.random = random;
  }

  predict(stimulus: number): number {
    return step.predict(this.address, stimulus);
  }

  learn(stimulus: number, feedback: number): void {
    load(this.patterns);
    step.learnPatterns(this.address, stimulus, feedback);
  }

  reweigh(stimulus: number, feedback: number): void {
    step.reweigh(this.address, stimulus, feedback);
  }

  renew(): void {
    load(this.patterns);
    step.renewPatterns(this.address);
  }

  ruleAt(slot: number): ChainRule {
    return this.patterns.rules[step.tagOf(this.address, slot)];
  }

  copy(): PatternFilter {
    const { address, size, patterns, random } = this;
    return new PatternFilter(step.clone(address, random.int32(), random.int32()), size, patterns, random);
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

import type { Rule } from "../../rules/rule.ts";
import type { Random } from "../../stats/random.ts";
import type { Learner } from "../learner.ts";
import type { Forms, GrammarSettings } from "./grammar.ts";
import type { KernelSettings } from "./kernels.ts";
import type { ChainRule } from "./rule.ts";
import { type Address, loadStep } from "./step.ts";

export type FilterValues = Record<"eps" | "n_particles" | "mu" | "resample_threshold", number> &
  GrammarSettings &
  KernelSettings;

/** What a learner shares with its copies. */
export interface Traits {
  values: FilterValues;
  forms: Forms;
  random: Random;
}

/** A learner of the rule filter. Its weights live in the trial step's memory until `release` is called. */
export interface RuleFilter extends Learner {
  readonly address: Address;
  readonly size: number;
  readonly traits: Traits;
  /** `learn` is `reweigh` and then `renew`, which resamples and mutates. */
  reweigh(stimulus: number, feedback: number): void;
  renew(): void;
  ruleAt(slot: number): ChainRule;
  release(): void;
}

export interface WeightedRule {
  rule: Rule;
  weight: number;
}

/** `links` is the room that each rule has for its conditions, and `extraBytes` what they all take. */
export function allocate(
  { n_particles, eps, mu, resample_threshold }: FilterValues,
  links = 0,
  extraBytes = 0,
): Address {
  return loadStep().create(Math.round(n_particles), links, extraBytes, eps, mu, resample_threshold);
}

/** A new or copied learner needs its own random stream before it learns. */
export function seeded(address: Address, random: Random): Address {
  loadStep().seed(address, random.int32(), random.int32());
  return address;
}

/** They sum to 1. */
export function weightsOf({ address, size }: RuleFilter): number[] {
  const step = loadStep();
  const weights = new Array<number>(size);
  for (let slot = 0; slot < size; slot++) weights[slot] = step.weightOf(address, slot);
  return weights;
}

/** One for each slot, so a rule may come up several times. */
export function weightedRules(filter: RuleFilter): WeightedRule[] {
  return weightsOf(filter).map((weight, slot) => ({ rule: filter.ruleAt(slot).toRule(), weight }));
}

export function ruleByWeight(filter: RuleFilter): ChainRule {
  return filter.ruleAt(loadStep().slotByWeight(filter.address));
}

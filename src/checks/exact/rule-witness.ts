import { heaviestEntry } from "../../common/lists.ts";
import type { Witness } from "../../inference/smc/island.ts";
import type { Learner } from "../../models/learner.ts";
import { type RuleFilter, ruleByWeight } from "../../models/rule-filter/filter.ts";
import type { ChainRule } from "../../models/rule-filter/rule.ts";
import { sum } from "../../stats/describe.ts";
import { handedBack } from "../../stats/resample.ts";
import type { Lead } from "../forward/rule-timeline.ts";

/**
 * Notes one rule of each learner on each trial, drawn by weight, and hands the final weights back down the learners'
 * lines of descent. That gives each rule's posterior weight on each trial, given all the person's responses.
 */
export class RuleWitness implements Witness {
  private readonly inWords: (rule: ChainRule) => string;
  /** For each trial, each rule's mass, in units of exp(logUnit). */
  private readonly masses: Map<string, number>[] = [];
  private logUnit = -Infinity;
  /** Of the island that is being run. */
  private history: { rules: ChainRule[]; parents?: Int32Array }[] = [];

  constructor(inWords: (rule: ChainRule) => string) {
    this.inWords = inWords;
  }

  see(trial: number, learner: Learner): void {
    this.history[trial] ??= { rules: [] };
    this.history[trial].rules.push(ruleByWeight(learner as RuleFilter));
  }

  resampled(trial: number, parents: Int32Array): void {
    if (trial > 0) this.history[trial - 1].parents = parents;
  }

  finish(finalWeights: Float64Array, logMass: number): void {
    const { history } = this;
    this.history = [];
    if (logMass > this.logUnit) this.rescale(logMass);
    const words = new Map<ChainRule, string>();
    let weights = finalWeights.map((weight) => weight * Math.exp(logMass - this.logUnit));
    for (let trial = history.length - 1; trial >= 0; trial--) {
      const { rules, parents } = history[trial];
      if (parents) weights = handedBack(weights, parents, rules.length);
      this.masses[trial] ??= new Map();
      for (let i = 0; i < rules.length; i++) {
        if (!(weights[i] > 0)) continue;
        const rule = words.get(rules[i]) ?? this.inWords(rules[i]);
        words.set(rules[i], rule);
        this.masses[trial].set(rule, (this.masses[trial].get(rule) ?? 0) + weights[i]);
      }
    }
  }

  /** The most probable rule on each trial. */
  leads(): Lead[] {
    return this.masses.map((masses) => {
      const [rule, mass] = heaviestEntry(masses);
      return { rule, share: mass / sum([...masses.values()]) };
    });
  }

  private rescale(logUnit: number): void {
    const factor = Math.exp(this.logUnit - logUnit);
    for (const masses of this.masses) for (const [rule, mass] of masses) masses.set(rule, mass * factor);
    this.logUnit = logUnit;
  }
}

import type { Rule } from "../../rules/rule.ts";
import type { Random } from "../../stats/random.ts";
import { clamp } from "../../stats/special.ts";
import type { Learner } from "../learner.ts";
import type { Repertoire } from "./repertoire.ts";

/** What stays the same throughout a session, and is shared by a learner's copies. */
export interface Traits<Held> {
  eps: number;
  /** The mean of the exponential whose whole part is the number of rules passed over between two mutations. */
  meanGap: number;
  resampleThreshold: number;
  repertoire: Repertoire<Held>;
  random: Random;
}

export interface WeightedRule {
  rule: Rule;
  weight: number;
}

const SMALLEST = 1e-9;
/** Keeps rounding from deciding whether equal weights are resampled at a threshold of 1. */
const JUST_UNDER_ONE = 1 - 1e-12;

/** The learner. Its trial step is the only one: the simulator, SMC and the forward studies all run it. */
export class RuleFilter<Held = unknown> implements Learner {
  readonly traits: Traits<Held>;
  rules: Held[];
  /** In proportion only: they sum to `total`. */
  readonly weights: number[];
  total: number;
  private sumOfSquares = 0.5;

  constructor(traits: Traits<Held>, rules: Held[], weights: number[], total: number) {
    this.traits = traits;
    this.rules = rules;
    this.weights = weights;
    this.total = total;
  }

  predict(stimulus: number): number {
    const { rules, weights } = this;
    const { eps, repertoire } = this.traits;
    let vote = 0;
    for (let slot = 0; slot < rules.length; slot++) vote += weights[slot] * repertoire.says(rules[slot], stimulus);
    return clamp(eps + ((1 - 2 * eps) * vote) / this.total, SMALLEST, 1 - SMALLEST);
  }

  learn(stimulus: number, feedback: number): void {
    this.reweigh(stimulus, feedback);
    this.resampleIfUneven();
    this.mutate();
  }

  reweigh(stimulus: number, feedback: number): void {
    const { rules, weights } = this;
    const { eps, repertoire } = this.traits;
    FACTORS[feedback] = (1 - eps) / this.total;
    FACTORS[1 - feedback] = eps / this.total;
    let [total, sumOfSquares] = [0, 0];
    for (let slot = 0; slot < rules.length; slot++) {
      const weight = weights[slot] * FACTORS[repertoire.says(rules[slot], stimulus)];
      weights[slot] = weight;
      total += weight;
      sumOfSquares += weight * weight;
    }
    this.total = total;
    this.sumOfSquares = sumOfSquares;
    if (total <= SMALLEST) this.level();
  }

  /** Multinomial by the theory: a scheme with less variance would be another learner. */
  resampleIfUneven(): void {
    const { rules, weights, total } = this;
    const { resampleThreshold, random } = this.traits;
    if (total * total >= JUST_UNDER_ONE * resampleThreshold * rules.length * this.sumOfSquares) return;
    for (let slot = 1; slot < weights.length; slot++) weights[slot] += weights[slot - 1];
    const drawn = rules.slice();
    for (let slot = 0; slot < rules.length; slot++) drawn[slot] = rules[random.cumulative(weights)];
    this.rules = drawn;
    this.level();
  }

  /** Leaps from one mutating rule to the next, rather than toss a coin for each. */
  mutate(): void {
    const { meanGap, repertoire, random } = this.traits;
    const count = this.rules.length;
    let at = meanGap * random.exponential();
    if (at < count) repertoire.review(this);
    while (at < count) {
      const slot = at | 0;
      this.replace(slot);
      at = slot + 1 + meanGap * random.exponential();
    }
  }

  copy(): RuleFilter<Held> {
    return new RuleFilter(this.traits, this.rules.slice(), this.weights.slice(), this.total);
  }

  /** The rules in their slots, with weights that sum to 1. */
  weightedRules(): WeightedRule[] {
    return this.rules.map((held, slot) => ({
      rule: this.traits.repertoire.spelledOut(held).toRule(),
      weight: this.weights[slot] / this.total,
    }));
  }

  /** The new rule keeps the old one's weight. */
  protected replace(slot: number): void {
    this.rules[slot] = this.traits.repertoire.mutated(this.rules[slot]);
  }

  private level(): void {
    const { weights } = this;
    for (let slot = 0; slot < weights.length; slot++) weights[slot] = EVEN;
    this.total = EVEN * weights.length;
    this.sumOfSquares = EVEN * this.total;
  }
}

/** Any weight would do. This one sums exactly, and is no whole number, so V8 keeps the list as plain doubles. */
export const EVEN = 0.5;

/** What a rule's weight is multiplied by if it says 0, and if it says 1. */
const FACTORS = new Float64Array(2);

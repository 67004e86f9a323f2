import { times } from "../../common/lists.ts";
import { clamp } from "../../stats/special.ts";
import { type Grammar, NESTED_SIZE } from "./grammar.ts";
import { ChainRule } from "./rule.ts";

export type KernelSettings = {
  sigma: number;
  top_frac: number;
};

/** A learner's rules, by slot. */
export interface HeldRules {
  weights(): number[];
  ruleAt(slot: number): ChainRule;
  /** These two spare the cost of `ruleAt`. */
  lengthAt(slot: number): number;
  featureAt(slot: number, link: number): number;
}

/** Looks at the rules held on a trial, before any of them mutates, and gives what a slot's rule becomes on that trial. */
export type Kernel = (grammar: Grammar, settings: KernelSettings, held: HeldRules) => (slot: number) => ChainRule;

export const KERNELS = {
  prior: (grammar) => () => grammar.rule(),

  threshold:
    (grammar, { sigma }, held) =>
    (slot) =>
      withMovedThresholds(held.ruleAt(slot), grammar, () => sigma),

  component: (grammar, _, held) => (slot) => withNewCondition(held.ruleAt(slot), grammar),

  feature_weighted(grammar, { top_frac }, held) {
    const nextFeature = popularFeature(grammar, held, topSlots(held.weights(), top_frac));
    return () => grammar.rule(nextFeature);
  },

  dim_weighted(grammar, { top_frac }, held) {
    return ofPopularSize(grammar, held, topSlots(held.weights(), top_frac), grammar.anyFeature);
  },

  weighted(grammar, { top_frac }, held) {
    const top = topSlots(held.weights(), top_frac);
    return ofPopularSize(grammar, held, top, popularFeature(grammar, held, top));
  },
} satisfies Record<string, Kernel>;

export type KernelName = keyof typeof KERNELS;

/** `sigmaFor` gives the SD of a move from the feature's range. */
export function withMovedThresholds(
  { links, category }: ChainRule,
  { levels, random }: Grammar,
  sigmaFor: (range: number) => number,
): ChainRule {
  const moved = links.map(({ feature, above, threshold, and }) => {
    const [lowest, highest] = [levels[feature][0], levels[feature][levels[feature].length - 1]];
    const move = sigmaFor(highest - lowest) * random.normal();
    return { feature, above, threshold: clamp(threshold + move, lowest, highest), and };
  });
  return new ChainRule(moved, category);
}

export function withNewCondition({ links, category }: ChainRule, grammar: Grammar): ChainRule {
  const replaced = grammar.random.below(links.length);
  return new ChainRule(links.with(replaced, grammar.link(grammar.anyFeature(), links[replaced].and)), category);
}

/** Lets what no top rule uses still be drawn. */
const PSEUDO_COUNT = 0.5;

function popularFeature({ levels, random }: Grammar, held: HeldRules, top: number[]): () => number {
  const counts = levels.map(() => PSEUDO_COUNT);
  for (const slot of top) for (let link = held.lengthAt(slot); link-- > 0; ) counts[held.featureAt(slot, link)]++;
  return () => random.weighted(counts);
}

function ofPopularSize(grammar: Grammar, held: HeldRules, top: number[], nextFeature: () => number): () => ChainRule {
  const counts = times(grammar.forms.longestFlat, () => PSEUDO_COUNT);
  for (const slot of top) if (held.lengthAt(slot) <= counts.length) counts[held.lengthAt(slot) - 1]++;
  return () => {
    const size = 1 + grammar.random.weighted(counts);
    return size === NESTED_SIZE ? grammar.nested(nextFeature) : grammar.flat(size, nextFeature);
  };
}

/** Those of the heaviest rules, with ties going to the lower index. */
export function topSlots(weights: readonly number[], share: number): number[] {
  const count = Math.max(1, roundHalfToEven(share * weights.length));
  // Weights take few distinct values, so taking them value by value beats a sort.
  const top: number[] = [];
  for (let ceiling = Infinity; top.length < count; ) {
    let heaviest = 0;
    for (const weight of weights) if (weight < ceiling && weight > heaviest) heaviest = weight;
    for (let slot = 0; slot < weights.length && top.length < count; slot++) {
      if (weights[slot] === heaviest) top.push(slot);
    }
    ceiling = heaviest;
  }
  return top;
}

function roundHalfToEven(value: number): number {
  return value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

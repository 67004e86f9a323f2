import { times } from "../../common/lists.ts";
import { clamp } from "../../stats/special.ts";
import { type Grammar, NESTED_SIZE } from "./grammar.ts";
import type { Chain, Draft } from "./rule.ts";

export type KernelSettings = {
  sigma: number;
  top_frac: number;
};

/** A learner's rules, by slot. */
export interface HeldRules {
  weights(): number[];
  draftAt(slot: number): Draft;
  /** These two spare the cost of `draftAt`. */
  lengthAt(slot: number): number;
  featureAt(slot: number, link: number): number;
}

/** Looks at the rules held on a trial, before any of them mutates, and gives what a slot's rule becomes on that trial. */
export type Kernel = (grammar: Grammar, settings: KernelSettings, held: HeldRules) => (slot: number) => Chain;

export const KERNELS = {
  prior: (grammar) => () => grammar.draft(),

  threshold:
    (grammar, { sigma }, held) =>
    (slot) =>
      moveThresholds(held.draftAt(slot), grammar, () => sigma),

  component: (grammar, _, held) => (slot) => replaceCondition(held.draftAt(slot), grammar),

  feature_weighted(grammar, { top_frac }, held) {
    const nextFeature = popularFeature(grammar, held, topSlots(held.weights(), top_frac));
    return () => grammar.draft(nextFeature);
  },

  dim_weighted(grammar, { top_frac }, held) {
    return ofPopularSize(grammar, held, topSlots(held.weights(), top_frac), () => grammar.anyFeature());
  },

  weighted(grammar, { top_frac }, held) {
    const top = topSlots(held.weights(), top_frac);
    return ofPopularSize(grammar, held, top, popularFeature(grammar, held, top));
  },
} satisfies Record<string, Kernel>;

export type KernelName = keyof typeof KERNELS;

/** `sigmaFor` gives the SD of a move from the feature's range. */
export function moveThresholds(draft: Draft, { levels, random }: Grammar, sigmaFor: (range: number) => number): Draft {
  for (const link of draft.links) {
    const values = levels[link.feature];
    const [lowest, highest] = [values[0], values[values.length - 1]];
    link.threshold = clamp(link.threshold + sigmaFor(highest - lowest) * random.normal(), lowest, highest);
  }
  return draft;
}

export function replaceCondition(draft: Draft, grammar: Grammar): Draft {
  const link = draft.links[grammar.random.below(draft.links.length)];
  grammar.redraw(link, grammar.anyFeature(), link.and);
  return draft;
}

/** Lets what no top rule uses still be drawn. */
const PSEUDO_COUNT = 0.5;

function popularFeature({ levels, random }: Grammar, held: HeldRules, top: number[]): () => number {
  const counts = levels.map(() => PSEUDO_COUNT);
  for (const slot of top) for (let link = held.lengthAt(slot); link-- > 0; ) counts[held.featureAt(slot, link)]++;
  return () => random.weighted(counts);
}

function ofPopularSize(grammar: Grammar, held: HeldRules, top: number[], nextFeature: () => number): () => Chain {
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

import { times } from "../../common/lists.ts";
import { clamp } from "../../stats/special.ts";
import { type Grammar, NESTED_SIZE } from "./grammar.ts";
import { ChainRule } from "./rule.ts";

export type KernelSettings = {
  sigma: number;
  top_frac: number;
};

/** Looks at the rules held on a trial, before any of them mutates, and gives the way they mutate on that trial. */
export type Kernel = (
  grammar: Grammar,
  settings: KernelSettings,
  held: () => { rules: readonly ChainRule[]; weights: readonly number[] },
) => (rule: ChainRule) => ChainRule;

export const KERNELS = {
  prior: (grammar) => () => grammar.rule(),

  threshold:
    ({ levels, random }, { sigma }) =>
    ({ links, category }) => {
      const moved = links.map(({ feature, above, threshold, and }) => {
        const [lowest, highest] = [levels[feature][0], levels[feature][levels[feature].length - 1]];
        return { feature, above, threshold: clamp(threshold + sigma * random.normal(), lowest, highest), and };
      });
      return new ChainRule(moved, category);
    },

  component:
    (grammar) =>
    ({ links, category }) => {
      const replaced = grammar.random.below(links.length);
      return new ChainRule(links.with(replaced, grammar.link(grammar.anyFeature(), links[replaced].and)), category);
    },

  feature_weighted(grammar, { top_frac }, held) {
    const nextFeature = popularFeature(grammar, topRules(held(), top_frac));
    return () => grammar.rule(nextFeature);
  },

  dim_weighted(grammar, { top_frac }, held) {
    return ofPopularSize(grammar, topRules(held(), top_frac), grammar.anyFeature);
  },

  weighted(grammar, { top_frac }, held) {
    const top = topRules(held(), top_frac);
    return ofPopularSize(grammar, top, popularFeature(grammar, top));
  },
} satisfies Record<string, Kernel>;

export type KernelName = keyof typeof KERNELS;

/** Lets what no top rule uses still be drawn. */
const PSEUDO_COUNT = 0.5;

function popularFeature({ levels, random }: Grammar, top: ChainRule[]): () => number {
  const counts = levels.map(() => PSEUDO_COUNT);
  for (const { links } of top) for (const { feature } of links) counts[feature]++;
  return () => random.weighted(counts);
}

function ofPopularSize(grammar: Grammar, top: ChainRule[], nextFeature: () => number): () => ChainRule {
  const counts = times(grammar.forms.longestFlat, () => PSEUDO_COUNT);
  for (const { links } of top) if (links.length <= counts.length) counts[links.length - 1]++;
  return () => {
    const size = 1 + grammar.random.weighted(counts);
    return size === NESTED_SIZE ? grammar.nested(nextFeature) : grammar.flat(size, nextFeature);
  };
}

/** The heaviest rules, with ties going to the lower index. */
export function topRules<Rule>(
  { rules, weights }: { rules: readonly Rule[]; weights: readonly number[] },
  share: number,
): Rule[] {
  const count = Math.max(1, roundHalfToEven(share * rules.length));
  // Weights take few distinct values, so taking them value by value beats a sort.
  const top: Rule[] = [];
  for (let ceiling = Infinity; top.length < count; ) {
    let heaviest = 0;
    for (const weight of weights) if (weight < ceiling && weight > heaviest) heaviest = weight;
    for (let slot = 0; slot < rules.length && top.length < count; slot++) {
      if (weights[slot] === heaviest) top.push(rules[slot]);
    }
    ceiling = heaviest;
  }
  return top;
}

function roundHalfToEven(value: number): number {
  return value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

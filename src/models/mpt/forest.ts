import { TextError } from "../../common/errors.ts";
import { groupBy, mapValues, times } from "../../common/lists.ts";
import { listOf, significant } from "../../common/words.ts";
import { categoriesOf, categoryKey, naturalOrder, RECOGNITION, type Trees } from "../../experiment/trees/trees.ts";
import { sum } from "../../stats/describe.ts";
import { randomStream } from "../../stats/random.ts";
import { type Branch, parametersOf } from "./eqn.ts";

interface Product {
  category: number;
  constant: number;
  /** 2i for parameter i, and 2i + 1 for one minus it. */
  factors: number[];
}

/** A model's trees, ready to evaluate. A point holds the parameters in order. */
export class Forest {
  readonly parameters: string[];
  readonly trees: Trees;
  readonly categories: string[];
  private readonly products: Product[];

  constructor(branches: readonly Branch[]) {
    this.parameters = parametersOf(branches).sort(naturalOrder);
    this.trees = treesOf(branches);
    this.categories = categoriesOf(this.trees);
    const parameterIndex = new Map(this.parameters.map((name, index) => [name, index]));
    const categoryIndex = new Map(this.categories.map((name, index) => [name, index]));
    this.products = branches.map(({ category, factors }) => {
      const product: Product = { category: categoryIndex.get(category) as number, constant: 1, factors: [] };
      for (const { of, complement } of factors) {
        if (typeof of === "number") product.constant *= complement ? 1 - of : of;
        else product.factors.push(2 * (parameterIndex.get(of) as number) + Number(complement));
      }
      return product;
    });
  }

  /** Fills `into` with each category's probability within its tree. */
  probabilities(point: ArrayLike<number>, into: Float64Array): Float64Array {
    into.fill(0);
    for (const product of this.products) into[product.category] += productAt(point, product);
    return into;
  }

  /** Fills `into` with the gradient of Σ weight · probability over the categories. */
  weightedGradient(point: ArrayLike<number>, weights: Float64Array, into: Float64Array): void {
    into.fill(0);
    for (const product of this.products) {
      const { category, factors } = product;
      for (let i = 0; i < factors.length; i++) {
        into[factors[i] >> 1] += (factors[i] & 1 ? -1 : 1) * weights[category] * productAt(point, product, i);
      }
    }
  }
}

const TOLERANCE = 1e-6;

/** Throws a `TextError` at the first tree that is no probability distribution. */
export function checkTrees(branches: readonly Branch[]): void {
  for (const [first, ...others] of groupBy(branches, ({ category }) => categoryKey(category)).values()) {
    const other = others.find(({ tree, category }) => tree !== first.tree || category !== first.category);
    if (!other) continue;
    const fault =
      other.tree === first.tree
        ? `tree "${first.tree}" spells one category in two ways, "${first.category}" and "${other.category}".`
        : `category "${other.category}" is in the trees "${first.tree}" and "${other.tree}". Each tree needs categories of its own.`;
    throw new TextError(fault, other.offset);
  }
  for (const [tree, own] of groupBy(branches, (branch) => branch.tree)) {
    const forest = new Forest(own);
    // The sum is a polynomial, which is 1 everywhere if it is 1 at a few arbitrary points. Round ones read best.
    const random = randomStream(0, "branch sums");
    const points = times(8, (attempt) =>
      forest.parameters.map(() => (attempt === 0 ? 0.5 : (10 + random.below(81)) / 100)),
    );
    for (const point of points) {
      const total = sum(forest.probabilities(point, new Float64Array(forest.categories.length)));
      if (Math.abs(total - 1) <= TOLERANCE) continue;
      const where =
        point.length > 0 ? ` when ${listOf(forest.parameters.map((name, i) => `${name} = ${point[i]}`))}` : "";
      throw new TextError(
        `the branches of tree "${tree}" do not sum to 1: they give ${significant(total, 7)}${where}. Look for a missing, repeated or mistyped branch.`,
        own[0].offset,
      );
    }
  }
}

/** Gives an old/new model the standard names, so that it shares data and comparisons with every other. */
export function withStandardNames(branches: readonly Branch[]): Branch[] {
  const keysOf = (categories: string[]): string => categories.map(categoryKey).sort().join();
  const standard = new Map(Object.entries(RECOGNITION).map(([tree, categories]) => [keysOf(categories), tree]));
  const names = mapValues(treesOf(branches), (categories) => standard.get(keysOf(categories)));
  if (Object.values(names).sort().join() !== "new,old") return [...branches];
  return branches.map((branch) => ({
    ...branch,
    tree: names[branch.tree] as string,
    category: categoryKey(branch.category),
  }));
}

/** The order of categories does not depend on that of the lines, so that models of one task agree on it. */
function treesOf(branches: readonly Branch[]): Trees {
  const standard = categoriesOf(RECOGNITION);
  const rank = (category: string): number => standard.findIndex((name) => categoryKey(category).startsWith(name));
  const trees = Object.fromEntries(groupBy(branches, ({ tree }) => tree));
  return mapValues(trees, (own) =>
    [...new Set(own.map(({ category }) => category))].sort((a, b) => rank(a) - rank(b) || naturalOrder(a, b)),
  );
}

function productAt(point: ArrayLike<number>, { constant, factors }: Product, leftOut = -1): number {
  let value = constant;
  for (let i = 0; i < factors.length; i++) {
    if (i !== leftOut) value *= factors[i] & 1 ? 1 - point[factors[i] >> 1] : point[factors[i] >> 1];
  }
  return value;
}

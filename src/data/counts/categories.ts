import { quoted } from "../../common/csv/cells.ts";
import { InputError, type Place } from "../../common/errors.ts";
import { didYouMean } from "../../common/words.ts";
import type { Counts } from "../../experiment/data-set.ts";
import { categoriesOf, categoryKey, type Trees } from "../../experiment/trees/trees.ts";
import { describeValues } from "../conditions.ts";

export const MOST_COUNT = 1_000_000;

export function noCounts(trees: Trees): Counts {
  return { kind: "counts", counts: Object.fromEntries(categoriesOf(trees).map((category) => [category, 0])) };
}

/** From any spelling of a category to the model's. */
export function categoryFinder(trees: Trees): (name: string, place: () => Place) => string {
  const categories = categoriesOf(trees);
  const known = new Map(categories.map((category) => [categoryKey(category), category]));
  const found = new Map<string, string>();
  return (name, place) => {
    const category = found.get(name) ?? known.get(categoryKey(name));
    if (category === undefined) {
      const message = `the model has no category ${quoted(name)}.${didYouMean(name, categories)} It has ${describeValues(categories)}.`;
      throw new InputError({ message, place: place() });
    }
    found.set(name, category);
    return category;
  };
}

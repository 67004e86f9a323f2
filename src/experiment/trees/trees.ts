import { nameKey } from "../../common/csv/cells.ts";
import { sum } from "../../stats/describe.ts";
import type { Counts } from "../data-set.ts";

/** Each tree's categories, by the tree's name. No category is in two trees. */
export type Trees = Record<string, string[]>;

/** How many trials one person has in each tree. */
export type TreeSizes = Record<string, number>;

export const RECOGNITION: Trees = { old: ["hit", "miss"], new: ["false_alarm", "correct_rejection"] };

export function isRecognition(trees: Trees): boolean {
  return categoriesOf(trees).sort().join() === categoriesOf(RECOGNITION).sort().join();
}

/** Sorted, because cache keys ignore the order of a mapping, and so results must too. */
export function treeNames(trees: Trees): string[] {
  return Object.keys(trees).sort(naturalOrder);
}

export function categoriesOf(trees: Trees): string[] {
  return treeNames(trees).flatMap((tree) => trees[tree]);
}

export function sizesOf(trees: Trees, { counts }: Counts): TreeSizes {
  const sizes: TreeSizes = {};
  for (const tree in trees) sizes[tree] = sum(trees[tree].map((category) => counts[category]));
  return sizes;
}

/** Puts `tree_2` before `tree_10`, in every locale alike. */
export function naturalOrder(first: string, second: string): number {
  const [a, b] = [first, second].map((name) => `${name.replace(/\d+/g, (digits) => digits.padStart(12, "0"))} ${name}`);
  return a < b ? -1 : Number(a > b);
}

const SPELLINGS: [RegExp, string][] = [
  [/^hits(?=_|$)/, "hit"],
  [/^misses(?=_|$)/, "miss"],
  [/^(fas?|false_?alarms?)(?=_|$)/, "false_alarm"],
  [/^(crs?|correct_?rejections?)(?=_|$)/, "correct_rejection"],
];

/** The same for all spellings of a category: `FA`, `False alarms` and `false_alarm`. */
export function categoryKey(name: string): string {
  return SPELLINGS.reduce((key, [spelling, standard]) => key.replace(spelling, standard), nameKey(name));
}

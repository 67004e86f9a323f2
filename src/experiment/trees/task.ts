import { type TArray, type TInteger, Type } from "@sinclair/typebox";
import { either, type KeyPath, type SpecContext } from "../../common/schema.ts";
import { didYouMean, listOf } from "../../common/words.ts";
import { type Trees, treeNames } from "./trees.ts";

const MOST_TRIALS = 1_000_000;
const MOST_PEOPLE = 10_000;
const TRIALS_PER_TREE = 50;

/** A number, or the smallest and largest of a range. */
export type Amount = number | number[];

export const TREE_TASK_KEYS = {
  trees: Type.Optional(
    Type.Record(Type.String(), Type.Array(Type.String(), { minItems: 1 }), {
      description: "The response categories of each kind of item. An mpt model fills this in from its equations.",
    }),
  ),
  trials: Type.Optional(
    either([...amounts(1, MOST_TRIALS), Type.Record(Type.String(), Type.Union(amounts(0, MOST_TRIALS)))], {
      description: `Trials for each person: a total that the trees share evenly (100), a range of totals ([20, 200]), or a number or range for each tree ({old: 30, new: 70}). By default ${TRIALS_PER_TREE} a tree.`,
      expected: "a whole number up to 1,000,000, a range such as [20, 200], or one of those for each tree",
    }),
  ),
  people: Type.Optional(
    either(amounts(2, MOST_PEOPLE), {
      description: "For a hierarchical model, the size of a group: a number, or a range such as [20, 80].",
      expected: "a whole number from 2 to 10,000, or a range such as [20, 80]",
    }),
  ),
};

export type TreeTask = {
  trees: Trees;
  trials: Amount | Record<string, Amount>;
  /** Present when a data set is a whole group. */
  people?: Amount;
};

export function isPerTree(trials: TreeTask["trials"] | undefined): trials is Record<string, Amount> {
  return typeof trials === "object" && !Array.isArray(trials);
}

export function rangeOf(amount: Amount): [number, number] {
  return typeof amount === "number" ? [amount, amount] : [amount[0], amount[1]];
}

export function resolveTreeTask(task: Partial<TreeTask>, context: SpecContext): void {
  if (!task.trees) return;
  const names = treeNames(task.trees);
  const checkRange = (key: KeyPath, amount: Amount): void => {
    const [fewest, most] = rangeOf(amount);
    if (fewest > most) context.problem(key, `a range starts with its smaller number: [${most}, ${fewest}].`);
  };

  task.trials ??= TRIALS_PER_TREE * names.length;
  if (task.people !== undefined) checkRange(["task", "people"], task.people);
  if (!isPerTree(task.trials)) {
    checkRange(["task", "trials"], task.trials);
    return;
  }
  for (const [tree, amount] of Object.entries(task.trials)) {
    const key = ["task", "trials", tree];
    if (names.includes(tree)) checkRange(key, amount);
    else context.problem(key, `no tree is named "${tree}".${didYouMean(tree, names)} The trees are ${listOf(names)}.`);
  }
  const given = Object.keys(task.trials);
  const missing = names.filter((tree) => !given.includes(tree));
  if (missing.length > 0 && given.every((tree) => names.includes(tree))) {
    context.problem(["task", "trials"], `task.trials needs a number for every tree, and lacks ${listOf(missing)}.`);
  }
}

function amounts(minimum: number, maximum: number): [TInteger, TArray<TInteger>] {
  const count = Type.Integer({ minimum, maximum });
  return [count, Type.Array(count, { minItems: 2, maxItems: 2 })];
}

import { type TArray, type TInteger, Type } from "@sinclair/typebox";
import type { SpecContext } from "../common/schema.ts";
import { withCommas } from "../common/words.ts";
import { MOST_TRIALS } from "../experiment/categorization/limits.ts";
import { tableOf } from "../experiment/categorization/table.ts";
import type { CategorizationTask } from "../experiment/categorization/task.ts";
import type { Setup } from "../models/model.ts";
import { modelDefinition } from "../models/study.ts";

export const ENOUGH_POWER = 0.8;

/** The keys under `validation.power` that planning a group difference and planning a model comparison share. */
export const STUDY_SIZE_KEYS = {
  participants: sizes(2, 1000, {
    description: "The sample sizes to try (in each group, if there are groups).",
    default: [15, 30, 60],
  }),
  blocks: Type.Optional(
    sizes(1, 1000, {
      description: "The numbers of blocks to try. Each trains a network of its own. By default the task's.",
    }),
  ),
  trials: Type.Optional(
    sizes(1, 1_000_000, { description: "For processing trees: the numbers of trials to try, in place of blocks." }),
  ),
  studies: Type.Integer({
    minimum: 10,
    maximum: 10_000,
    default: 200,
    description: "How many studies to simulate at each size.",
  }),
};

interface Lengths {
  blocks?: number[];
  trials?: number[];
}

/** The task at each length that `validation.power` lists, with a name such as "8 blocks". */
export function sessionLengths(setup: Setup, given: Lengths): { length: string; task: Setup["task"] }[] {
  const [key] = lengthKeys(setup);
  const { task } = setup;
  return (
    given[key]?.map((count) => ({ length: `${count} ${key}`, task: { ...task, [key]: count } })) ?? [
      { length: "as in the task", task },
    ]
  );
}

export function vetLengths(setup: Setup, given: Lengths, context: SpecContext): void {
  const [key, otherKey] = lengthKeys(setup);
  const problem = (name: string, message: string): void => context.problem(["validation", "power", name], message);
  if (given[otherKey]) problem(otherKey, `this task's length is set in ${key}, so list those.`);
  if (!given[key]) return;
  const perBlock = key === "blocks" ? (tableOf(setup.task as object as CategorizationTask)?.stimuli.count ?? 0) : 0;
  if (setup.task.order === "observed") {
    problem(key, "under task.order: observed the data set the length. Set task.order: shuffled.");
  } else if (perBlock * Math.max(...given[key]) > MOST_TRIALS) {
    problem(key, `a block has ${perBlock} trials, and a session at most ${withCommas(MOST_TRIALS)}.`);
  }
}

/** The key that sets this task's length, then the one that does not. */
function lengthKeys({ model }: Setup): (keyof Lengths)[] {
  return modelDefinition(model.type).paradigm.name === "trees" ? ["trials", "blocks"] : ["blocks", "trials"];
}

function sizes(
  minimum: number,
  maximum: number,
  options: { description: string; default?: number[] },
): TArray<TInteger> {
  return Type.Array(Type.Integer({ minimum, maximum }), { minItems: 1, maxItems: 20, uniqueItems: true, ...options });
}

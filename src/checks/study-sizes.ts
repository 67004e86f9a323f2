import { type TArray, type TInteger, Type } from "@sinclair/typebox";
import { InputError } from "../common/errors.ts";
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

/** The task at each length that `validation.power` lists, with a name such as "8 blocks". */
export function sessionLengths(
  { model, task }: Setup,
  given: { blocks?: number[]; trials?: number[] },
): { length: string; task: Setup["task"] }[] {
  const isTrees = modelDefinition(model.type).paradigm.name === "trees";
  const [key, otherKey] = isTrees ? (["trials", "blocks"] as const) : (["blocks", "trials"] as const);
  if (given[otherKey])
    throw new InputError(`validation.power.${otherKey}: this task's length is set in ${key}, so list those.`);
  const lengths = given[key];
  if (!lengths) return [{ length: "as in the task", task }];
  if (task.order === "observed") {
    throw new InputError(
      `validation.power.${key}: under task.order: observed the data set the length. Set task.order: shuffled.`,
    );
  }
  const perBlock = isTrees ? 0 : (tableOf(task as object as CategorizationTask)?.stimuli.count ?? 0);
  if (perBlock * Math.max(...lengths) > MOST_TRIALS) {
    throw new InputError(
      `validation.power.blocks: a block has ${perBlock} trials, and a session at most ${withCommas(MOST_TRIALS)}.`,
    );
  }
  return lengths.map((length) => ({ length: `${length} ${key}`, task: { ...task, [key]: length } }));
}

function sizes(
  minimum: number,
  maximum: number,
  options: { description: string; default?: number[] },
): TArray<TInteger> {
  return Type.Array(Type.Integer({ minimum, maximum }), { minItems: 1, maxItems: 20, uniqueItems: true, ...options });
}

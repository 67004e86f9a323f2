import { type TArray, type TInteger, Type } from "@sinclair/typebox";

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
  studies: Type.Integer({
    minimum: 10,
    maximum: 10_000,
    default: 200,
    description: "How many studies to simulate at each size.",
  }),
};

export function sizes(
  minimum: number,
  maximum: number,
  options: { description: string; default?: number[] },
): TArray<TInteger> {
  return Type.Array(Type.Integer({ minimum, maximum }), { minItems: 1, maxItems: 20, uniqueItems: true, ...options });
}

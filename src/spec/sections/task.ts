import { Type } from "@sinclair/typebox";
import { groupBy } from "../../common/lists.ts";
import { choice, section } from "../../common/schema.ts";
import { MODELS } from "../../models/list.ts";

const ORDER_SCHEMA = choice(["shuffled", "fixed", "observed"], {
  description:
    "The designs that simulations use: a fresh order each (shuffled, the default without a data file), one seeded " +
    "order (fixed), or those of the participants (observed, the default with a data file).",
});

/** Each paradigm's `task:`, for the models that use it. */
export function taskSchemas(): object[] {
  return [...groupBy(MODELS, ({ paradigm }) => paradigm)].map(([paradigm, models]) => ({
    if: {
      required: ["model"],
      properties: {
        model: { type: "object", required: ["type"], properties: { type: { enum: models.map(({ type }) => type) } } },
      },
    },
    // biome-ignore lint/suspicious/noThenProperty: JSON Schema's keyword
    then: {
      properties: {
        task: section("What participants are shown.", { ...paradigm.taskKeys, order: Type.Optional(ORDER_SCHEMA) }),
      },
    },
  }));
}

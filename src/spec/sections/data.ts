import { type Static, type TInteger, Type } from "@sinclair/typebox";
import { optionalSection, section } from "../../common/schema.ts";
import { DATA_KEYS } from "../../data/settings.ts";
import { priorsKey } from "./priors.ts";

const SIMULATE_SCHEMA = section("Simulated participants to fit, in place of a file.", {
  participants: participantsKey("How many, in each group if there are groups.", { default: 20 }),
  model: Type.Optional(
    Type.Record(Type.String(), Type.Unknown(), { description: "The model that generates them, merged over `model`." }),
  ),
  priors: Type.Optional(priorsKey("What their parameters are drawn from, merged over `priors`.")),
  groups: Type.Optional(
    Type.Record(
      Type.String(),
      section("One group.", {
        participants: Type.Optional(participantsKey("How many are in this group.")),
        priors: Type.Optional(priorsKey("This group's own priors.")),
      }),
      {
        minProperties: 1,
        maxProperties: 100,
        description: "Groups by name. A participant's is kept in the column `group`.",
      },
    ),
  ),
});

export const DATA_SCHEMA = section(
  "The participants to fit. Without them, a run fits one simulated demo participant.",
  {
    ...DATA_KEYS,
    simulate: optionalSection(SIMULATE_SCHEMA),
  },
);

export type SimulateSettings = Static<typeof SIMULATE_SCHEMA>;

function participantsKey(description: string, options: { default?: number } = {}): TInteger {
  return Type.Integer({ minimum: 1, maximum: 100_000, description, ...options });
}

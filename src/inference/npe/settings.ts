import { type Static, Type } from "@sinclair/typebox";
import { section } from "../../common/schema.ts";

/** The spec's `architecture:` and `training:`. */
export const LEARNING_KEYS = {
  architecture: section("The network.", {}),
  training: section("How the network is trained.", {
    simulations: Type.Optional(Type.Integer({ minimum: 1, description: "How many data sets to train on." })),
  }),
};

export type LearningSettings = { [Key in keyof typeof LEARNING_KEYS]: Static<(typeof LEARNING_KEYS)[Key]> };

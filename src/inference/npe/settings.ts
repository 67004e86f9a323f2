import type { Static } from "@sinclair/typebox";
import { section, variants } from "../../common/schema.ts";
import { POSTERIORS } from "../../networks/heads/list.ts";
import { SUMMARIES } from "../../networks/summaries/list.ts";
import { TRAINING } from "../../networks/training/settings.ts";

/** The spec's `architecture:` and `training:`. */
export const LEARNING_KEYS = {
  architecture: section("The network.", {
    summary: variants("The part that reads a data set.", SUMMARIES, "mlp"),
    posterior: variants("The part that turns what was read into a posterior.", POSTERIORS, "mixture"),
  }),
  training: TRAINING,
};

export type LearningSettings = { [Key in keyof typeof LEARNING_KEYS]: Static<(typeof LEARNING_KEYS)[Key]> };

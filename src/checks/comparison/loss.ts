import { classifierOf, isAmortized } from "../../comparison/weigh.ts";
import type { Task } from "../../engine/task.ts";
import type { TrainedNetwork } from "../../networks/trained.ts";
import type { Comparison } from "../../workflow/workflow.ts";
import { defineCheck } from "../check.ts";
import { runLoss } from "../general/loss.ts";

export const classifierLoss = defineCheck<{ trained: TrainedNetwork }, undefined, Comparison>(import.meta.url, {
  name: "loss",
  title: "Training",
  quick: true,
  inapplicable: (comparison) =>
    isAmortized(comparison) ? undefined : "needs a network, and an exact comparison trains none",
  input: (comparison) => ({ trained: classifierOf(comparison) as Task<TrainedNetwork> }),
  run: ({ trained }) => runLoss(trained),
});

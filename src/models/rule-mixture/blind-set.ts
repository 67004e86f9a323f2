import { groupBy } from "../../common/lists.ts";
import { defineWorkerJob } from "../../engine/job.ts";
import { type Task, task } from "../../engine/task.ts";
import { categorization } from "../../experiment/categorization/paradigm.ts";
import { runSession } from "../../experiment/categorization/session.ts";
import type { CategorizationTask } from "../../experiment/categorization/task.ts";
import type { Procedure } from "../../experiment/experiment.ts";
import { printRule } from "../../rules/print.ts";
import { sum } from "../../stats/describe.ts";
import { randomStream } from "../../stats/random.ts";
import { weightedRules } from "../rule-filter/filter.ts";
import { startWithWholeRules } from "../rule-filter/start.ts";
import { USUAL_SETTINGS, USUAL_VALUES } from "./usual-filter.ts";

const SET_SIZE = 5;

/** Set B. It reads the task alone, so it is the same for any participants, order and scenario. */
export function blindSet({ seed, task: { stimuli, features, blocks } }: Procedure<CategorizationTask>): Task<string[]> {
  return task(blindSetJob, "Find rule set B", {
    seed,
    task: { stimuli, features, blocks, order: "shuffled", missed_rate: 0 },
    scenario: { type: "static" },
  });
}

const blindSetJob = defineWorkerJob(import.meta.url, "blind_set", (input: Procedure<CategorizationTask, never>) => {
  const random = randomStream(input.seed, "blind set");
  const design = categorization.create(input).drawDesign(random);
  const filter = startWithWholeRules("prior", { ...USUAL_SETTINGS, ...USUAL_VALUES }, design.stimuli, random);
  runSession(filter, design, random);
  const copies = groupBy(weightedRules(filter), ({ rule }) => printRule(rule, input.task.features));
  filter.release();
  return [...copies]
    .map(([text, held]) => ({ text, weight: sum(held.map(({ weight }) => weight)) }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, SET_SIZE)
    .map(({ text }) => text);
});

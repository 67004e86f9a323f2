import { type Task, task } from "../../engine/task.ts";
import { ABSENT, type DataSet, type Participant } from "../../experiment/data-set.ts";
import { leaveOneOut } from "../../inference/leave-one-out.ts";
import type { Fit } from "../../inference/method.ts";
import type { Study } from "../../models/study.ts";
import type { LeftOut } from "../../stats/loo.ts";
import { fittedSample } from "../../workflow/fitted.ts";
import type { Sample, Workflow } from "../../workflow/workflow.ts";
import { defineEachFit } from "./people.ts";

export interface LeftOutTrial extends LeftOut {
  /** From 1. */
  trial: number;
}

/** What `loo` and `loo_pit` both read. */
export interface Predicted {
  participants: Participant[];
  leftOut: LeftOutTrial[][];
}

export function predictedSample(
  workflow: Workflow,
): Pick<Sample, "participants"> & { leftOut: Task<LeftOutTrial[][]> } {
  const fitted = fittedSample(workflow);
  return { participants: fitted.participants, leftOut: task(leaveOutJob, "Leave out each trial", fitted) };
}

const leaveOutJob = defineEachFit(import.meta.url, "leave_out", leaveOutAnswered);

export function leaveOutAnswered(study: Study, data: DataSet, fit: Fit): LeftOutTrial[] {
  return leaveOneOut(study, data, fit)
    .map((leftOut, at) => ({ ...leftOut, trial: at + 1 }))
    .filter((_, at) => data.kind !== "trials" || data.response[at] !== ABSENT);
}

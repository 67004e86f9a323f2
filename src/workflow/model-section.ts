import { mapValues } from "../common/lists.ts";
import { defineWorkerJob } from "../engine/job.ts";
import { task } from "../engine/task.ts";
import type { Findings, Section } from "../findings/findings.ts";
import { openStudy } from "../models/study.ts";
import { type Fitted, fittedSample } from "./fitted.ts";
import type { Workflow } from "./workflow.ts";

/** What the model itself has to show about the participants, if anything. */
export function modelSections(workflow: Workflow): Section[] {
  if (!workflow.study.model.findings) return [];
  const findings = task(findingsJob, "Describe the fitted model", fittedSample(workflow));
  return [{ name: "model", title: "The model", findings }];
}

const findingsJob = defineWorkerJob<Fitted, Findings>(import.meta.url, "model_findings", async (input) => {
  const { model, prior } = await openStudy(input);
  const fitted = input.participants.map((participant, person) => {
    const free = prior.free.map(({ name }, at) => [name, input.fits[person].draws[at]]);
    return { ...participant, draws: { ...mapValues(prior.fixed, (value) => [value]), ...Object.fromEntries(free) } };
  });
  return model.findings?.(fitted) ?? {};
});

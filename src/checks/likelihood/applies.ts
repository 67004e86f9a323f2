import { NO_LIKELIHOOD } from "../../inference/posterior-density.ts";
import type { Workflow } from "../../workflow/workflow.ts";

export function needsLikelihood({ study }: Workflow): string | undefined {
  return study.model.likelihood ? undefined : NO_LIKELIHOOD;
}

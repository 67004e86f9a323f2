import { listOf } from "../../common/words.ts";
import { planRun } from "../../plan/plan.ts";
import { loadRuns, type Run } from "../../spec/load.ts";
import { workflowsOf } from "../../spec/resolve/resolve.ts";
import type { Workflow } from "../../workflow/workflow.ts";
import type { SharedOptions } from "../options.ts";
import { indented, print, printJson } from "../print.ts";

export async function check(files: string[], options: SharedOptions): Promise<void> {
  const runs = await loadRuns({ files, ...options });
  await Promise.all(runs.map(planRun));
  const reports = runs.map((run) => ({
    name: run.name,
    models: workflowsOf(run).map(describeModel),
    data: describeData(run),
    checks: run.spec.validation.checks,
  }));
  if (options.json) return printJson(reports);
  for (const { name, models, data, checks } of reports) {
    print(`${name} is ready to run.`, ...indented([...models, ...data, `Checks: ${listOf(checks) || "none"}.`]));
  }
}

function describeModel({ setup, method }: Workflow): string {
  const priors = Object.entries(setup.priors).map(
    ([name, prior]) => `${name} ${typeof prior === "number" ? "=" : "~"} ${prior}`,
  );
  return `Model: ${setup.model.type}, fitted by ${method.name}, with ${listOf(priors)}.`;
}

function describeData({ read, spec }: Run): string[] {
  return (
    read?.understood ?? [
      spec.data ? "Data: simulated participants." : "Data: none, so a simulated demo participant is fitted.",
    ]
  );
}

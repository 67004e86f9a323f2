import { countOf, listOf, withCommas } from "../common/words.ts";
import { defineWorkerJob } from "../engine/job.ts";
import { task } from "../engine/task.ts";
import type { Findings, Section } from "../findings/findings.ts";
import { openStudy } from "../models/study.ts";
import { largest } from "../stats/describe.ts";
import { type Fitted, fittedSample } from "../workflow/fitted.ts";
import type { Workflow } from "../workflow/workflow.ts";
import { groupFigures } from "./figures.ts";
import { fitGroupsJob, type GroupFit, type GroupInput } from "./fit-groups.ts";
import { withDefaults } from "./hyperpriors.ts";
import type { GroupSettings } from "./settings.ts";
import { groupTables } from "./tables.ts";
import { judgeGroups } from "./verdict.ts";

export function groupSection(workflow: Workflow, settings: GroupSettings): Section {
  const group = { ...settings, hyperpriors: withDefaults(settings.hyperpriors, workflow.study.prior.free) };
  const fitted = fittedSample(workflow);
  const exact = workflow.sample.source === "file" ? workflow.audit?.exact : undefined;
  const groups = task(fitGroupsJob, "Fit the groups", { ...workflow.fitting(), ...fitted, exact, group });
  return {
    name: "group",
    title: "Groups",
    findings: task(summariseJob, "Summarise the groups", { ...fitted, group, groups }),
  };
}

type Input = Fitted & Pick<GroupInput, "group"> & { groups: GroupFit[] };

const summariseJob = defineWorkerJob(import.meta.url, "summarise_groups", async (input: Input): Promise<Findings> => {
  const { groups, group, participants, fits } = input;
  const { free } = (await openStudy(input)).prior;
  const hyperpriors = free.map(
    ({ name, unconstrainedName }) =>
      `${unconstrainedName} has mean ~ ${group.hyperpriors[name].mean} and SD ~ ${group.hyperpriors[name].sd}`,
  );
  return {
    verdict: judgeGroups(groups, participants, fits),
    headlines: describeTopUp(groups, fits[0].draws[0].length),
    notes: [
      "In each group's population, each parameter is normal on its unconstrained scale, within the individual prior's bounds, and independent of the others. " +
        "NUTS fits these populations to the participants' own posteriors, whose draws it reweights by population density over prior density.",
      `The hyperpriors are the same for every group: ${listOf(hyperpriors)}.`,
    ],
    tables: groupTables(groups, free, participants),
    figures: groupFigures(groups, free, fits, group.by),
  };
});

function describeTopUp(groups: GroupFit[], usual: number): string[] {
  const counts = groups.flatMap(({ people }) => people.map(({ draws }) => draws)).filter((draws) => draws > usual);
  if (counts.length === 0) return [];
  const most = withCommas(largest(counts));
  return [
    `Too few draws carried the weight for ${countOf(counts.length, "participant")}, so the group model drew more for them: up to ${most} each.`,
  ];
}

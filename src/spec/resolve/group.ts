import { resolveHyperpriors } from "../../group/hyperpriors.ts";
import { EVERYONE, groupsOf, labelFault, sizeFault } from "../../group/membership.ts";
import { sum } from "../../stats/describe.ts";
import type { Workflow } from "../../workflow/workflow.ts";
import type { Draft } from "./draft.ts";

/** The column that names the groups is read and kept without the user's having to list it. */
export function keepGroupColumn({ spec: { data, group } }: Draft): void {
  if (data?.file && group?.by !== undefined) data.keep = [...new Set([...(data.keep ?? []), group.by])];
}

/** Checks `group` against the participants and the priors, and writes out its hyperpriors. */
export function resolveGroup(draft: Draft, workflow: Workflow, hasCandidates: boolean): void {
  const { spec, located } = draft;
  const { group } = spec;
  if (!group) return;
  if (hasCandidates)
    located.badKey(["group"], "this describes one model's parameters, but the spec compares candidates.");
  else if (spec.task.people !== undefined) located.badKey(["group"], "this model is hierarchical already.");
  else {
    const fault = membershipFault(draft, workflow);
    if (fault) located.problem(group.by === undefined ? ["group"] : ["group", "by"], fault);
    group.hyperpriors = resolveHyperpriors(group.hyperpriors, workflow.study.prior.free, located);
  }
}

function membershipFault({ spec: { data, group } }: Draft, { sample: { participants } }: Workflow): string | undefined {
  const by = group?.by;
  if (Array.isArray(participants)) {
    return (
      labelFault(participants, by) ??
      sizeFault(groupsOf(participants, by).map(({ name, members }) => [name, members.length]))
    );
  }
  if (!data?.simulate) return "a group model needs participants. Add data.file or data.simulate.";
  const { groups, participants: usual } = data.simulate;
  if (by !== undefined && (by !== "group" || !groups)) {
    return 'simulated participants have one column, "group", and only if data.simulate.groups is given.';
  }
  const sizes = Object.entries(groups ?? { [EVERYONE]: {} }).map(([name, own]): [string, number] => [
    name,
    own.participants ?? usual,
  ]);
  return sizeFault(by === undefined ? [[EVERYONE, sum(sizes.map(([, size]) => size))]] : sizes);
}

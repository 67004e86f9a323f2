import type { Check } from "../../checks/check.ts";
import { COMPARISON_CHECKS } from "../../checks/comparison/list.ts";
import { MODEL_CHECKS } from "../../checks/list.ts";
import type { Problem } from "../../common/errors.ts";
import { listOf } from "../../common/words.ts";
import type { ReadData } from "../../data/read-data.ts";
import { METHODS } from "../../inference/list.ts";
import { vetTraining } from "../../networks/training/settings.ts";
import { sum } from "../../stats/describe.ts";
import { type Comparison, type Sample, Workflow } from "../../workflow/workflow.ts";
import { stopOn } from "../located.ts";
import type { SpecNode } from "../read/tree.ts";
import type { Spec } from "../schema.ts";
import { candidatesOf, requireCommonGround } from "./candidates.ts";
import { resolveChecks } from "./checks.ts";
import { type Draft, draftSpec } from "./draft.ts";
import { requireRoomForDraws } from "./draws.ts";
import { keepGroupColumn, resolveGroup } from "./group.ts";
import { distinctDesigns, resolveSample } from "./sample.ts";

interface Common {
  /** With every default filled in. For a comparison, the first candidate's. */
  spec: Spec;
  /** The keys of `spec` that hold paths. */
  paths: string[][];
  /** What was read from the data files. */
  read?: ReadData;
  /** Whether it asks only for forward studies, and so trains and fits nothing. */
  isForward: boolean;
}

export type ResolvedSpec = Common &
  (
    | { kind: "model"; workflow: Workflow; checks: Check[] }
    | { kind: "comparison"; comparison: Comparison; checks: Check<Comparison>[] }
  );

export interface ResolveOptions {
  /** The designs that a stored network was trained on, in place of those in the data. */
  designs?: unknown[];
  /** For `infer`, which fits no group model, and streams its draws. */
  inferOnly?: boolean;
  /** Whether the spec's `data:` was written for other files, which these need not be laid out like. */
  newFiles?: boolean;
  /** For `simulate`, which needs no method and may fix every parameter. */
  simulateOnly?: boolean;
}

/** From one merged spec to what can be planned. Throws an `InputError` with all that is wrong. */
export async function resolveSpec(tree: SpecNode, options: ResolveOptions = {}): Promise<ResolvedSpec> {
  const candidates = candidatesOf(tree);
  const drafts = await draftAll(tree);
  const [first] = drafts;
  const { spec, paths, located } = first;
  keepGroupColumn(first);
  const { sample, read } = await resolveSample(first, options.newFiles);
  const designs =
    spec.task.order === "observed" && read ? (options.designs ?? distinctDesigns(spec, read.participants)) : undefined;
  const workflows = await Promise.all(
    drafts.map((draft) => Workflow.open(Object.assign(draft.spec, { data: spec.data, designs }), sample)),
  );
  const isForward = asksOnlyForward(spec);
  if (!options.simulateOnly && !isForward)
    for (const [i, draft] of drafts.entries()) requireFittable(draft, workflows[i], !candidates);
  if (!options.inferOnly) resolveGroup(first, workflows[0], candidates !== undefined);
  if (!options.inferOnly && !options.simulateOnly && !candidates) requireRoomForDraws(first, read);
  stopOn(located.problems);

  const others = await underOtherMethods(workflows);
  let resolved: ResolvedSpec;
  if (candidates) {
    const compare = (compared: Workflow[]): Comparison =>
      comparisonOf(
        candidates.map(([name]) => name),
        drafts,
        compared,
        sample,
      );
    const offered = {
      checks: COMPARISON_CHECKS,
      otherwise: "checks a single model, but this spec compares candidates",
    };
    const comparison = compare(workflows);
    const checks = resolveChecks(first, offered, comparison, others.map(compare));
    for (const draft of drafts) draft.spec.validation = spec.validation;
    resolved = { kind: "comparison", spec, paths, read, isForward, comparison, checks };
  } else {
    const offered = { checks: MODEL_CHECKS, otherwise: "checks a comparison, but this spec has no candidates" };
    const checks = resolveChecks(first, offered, workflows[0], others.flat());
    resolved = { kind: "model", spec, paths, read, isForward, workflow: workflows[0], checks };
  }
  stopOn(located.problems);
  return resolved;
}

/** Every model of a spec: one, or each candidate. */
export function workflowsOf(resolved: ResolvedSpec): Workflow[] {
  return resolved.kind === "model"
    ? [resolved.workflow]
    : resolved.comparison.candidates.map(({ workflow }) => workflow);
}

/** The model whose method trains the spec's network, if it has one. */
export function trainerOf(resolved: ResolvedSpec): Workflow | undefined {
  return resolved.isForward ? undefined : workflowsOf(resolved).find(({ method }) => method.train);
}

/** A draft of the spec's model, or of each of its candidates. */
export async function draftAll(tree: SpecNode): Promise<Draft[]> {
  const problems: Problem[] = [];
  const drafts: Draft[] = [];
  for (const model of candidatesOf(tree)?.map(([, candidate]) => candidate) ?? [tree]) {
    const draft = await draftSpec(model, problems);
    if (draft) drafts.push(draft);
  }
  stopOn(problems);
  requireCommonGround(drafts);
  stopOn(problems);
  return drafts;
}

function asksOnlyForward({ data, group, validation: { checks = [] } }: Spec): boolean {
  const isForward = (name: string): boolean => MODEL_CHECKS.some((check) => check.name === name && check.forward);
  return !data && !group && checks.length > 0 && checks.every(isForward);
}

function requireFittable({ spec, located }: Draft, { method, study }: Workflow, isAlone: boolean): void {
  vetTraining(spec.training, located);
  const obstacle = method.unavailable(study);
  if (obstacle) {
    const usable = METHODS.filter((other) => !other.unavailable(study)).map(({ name }) => name);
    located.problem(["inference", "method"], `${method.name} ${obstacle}. Use ${listOf(usable, "or")}.`);
  } else if (isAlone && study.prior.free.length === 0) {
    located.badKey(["priors"], "every parameter is fixed, so there is nothing to estimate. Give one a prior.");
  }
}

function underOtherMethods(workflows: Workflow[]): Promise<Workflow[][]> {
  const usable = METHODS.filter((method) => workflows.every(({ study }) => !method.unavailable(study)));
  const under = (method: string, workflow: Workflow): Promise<Workflow> =>
    workflow.variant({ inference: { ...workflow.analysis.inference, method } });
  return Promise.all(usable.map(({ name }) => Promise.all(workflows.map((workflow) => under(name, workflow)))));
}

function comparisonOf(names: string[], drafts: Draft[], workflows: Workflow[], sample: Sample): Comparison {
  const weights = drafts.map(({ spec }) => spec.model_prior ?? 1);
  const total = sum(weights);
  return { sample, candidates: names.map((name, i) => ({ name, prior: weights[i] / total, workflow: workflows[i] })) };
}

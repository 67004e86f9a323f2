import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { canonicalJson } from "../../common/digest.ts";
import { InputError } from "../../common/errors.ts";
import { listOf } from "../../common/words.ts";
import { comparisonSections } from "../../comparison/sections.ts";
import type { JobContext } from "../../engine/job.ts";
import { valueUncached } from "../../engine/uncached.ts";
import type { Participant } from "../../experiment/data-set.ts";
import type { Setup } from "../../models/model.ts";
import { JointPrior } from "../../models/prior.ts";
import type { TrainedNetwork } from "../../networks/trained.ts";
import { type ResolvedSpec, trainerOf, workflowsOf } from "../../spec/resolve/resolve.ts";
import { requireServed } from "../../workflow/served.ts";
import { findManifest } from "../manifest.ts";
import { requireFreeFor } from "../output-files.ts";
import { compareToFiles } from "./compare-to-files.ts";
import { fitToFiles, type Inferred } from "./fit-to-files.ts";
import { requireReweightable } from "./reweightable.ts";
import type { StoredRun } from "./stored-run.ts";

export interface InferRequest {
  out: string;
  exact?: boolean;
}

const OUTPUTS = [
  "summary.csv",
  "draws.csv",
  "evidence.csv",
  "comparison.csv",
  "flags.csv",
  "group_comparison.csv",
  "elpd.csv",
  "elpd_summed.csv",
];
/** What a network's answers are conditional on. */
const TRAINED_KEYS = ["seed", "model", "priors", "task", "scenario", "architecture", "training"] as const;

export async function inferWith(run: StoredRun, request: InferRequest, context: JobContext): Promise<Inferred> {
  requireSafeOutput(request.out, run.resolved.read?.files.map(({ path }) => path) ?? []);
  const inferred = await writeResults(run, request, context);
  const others = OUTPUTS.map((name) => join(request.out, name)).filter(
    (file) => existsSync(file) && !inferred.files.includes(file),
  );
  if (!request.exact) inferred.headlines.push(...doubtsAbout(run));
  if (others.length > 0) inferred.headlines.push(`Left from before, and no part of these results: ${listOf(others)}.`);
  return inferred;
}

/** A run replaces the answers that its audit finds far off, but nothing does that for new participants. */
function doubtsAbout({ manifest }: StoredRun): string[] {
  const verdict = manifest.checks.find(({ check }) => check === "exact_gap")?.verdict;
  if (verdict !== "fail" && verdict !== "warn") return [];
  const found = verdict === "fail" ? "was too far from" : "strayed somewhat from";
  return [
    `In its run, this network ${found} the exact posterior (see exact_gap). Add --exact for answers that do not rest on it.`,
  ];
}

async function writeResults(run: StoredRun, request: InferRequest, context: JobContext): Promise<Inferred> {
  const { resolved } = run;
  const participants = resolved.read?.participants ?? [];
  if (request.exact && !isSolvable(resolved)) {
    const model = resolved.kind === "model" ? "this model" : "one of these models";
    throw new InputError(`--exact: ${model} gives only a simulator, so it has no exact method.`);
  }
  const trained = request.exact ? undefined : loadNetwork(run, participants);
  if (resolved.kind === "comparison") {
    const sections = comparisonSections(
      resolved.comparison,
      trained as TrainedNetwork | undefined,
      resolved.spec.inference.draws,
    );
    return compareToFiles(sections, request.out, context);
  }
  const { workflow } = resolved;
  const fitting = workflow.fitting({
    method: request.exact ? workflow.exactMethod : workflow.method,
    draws: resolved.spec.inference.draws,
  });
  const model = await valueUncached<Setup["model"]>(fitting.model, context);
  const input = { ...fitting, model, trained, participants, stream: "participants", screen: true };
  const [{ priors }] = run.asTrained;
  if (!trained || canonicalJson(priors) === canonicalJson(input.priors)) return fitToFiles(input, request.out, context);

  requireReweightable(new JointPrior(workflow.study.model.parameters, priors), workflow.study.prior);
  const { headlines, ...rest } = await fitToFiles({ ...input, priors, newPriors: input.priors }, request.out, context);
  return { ...rest, headlines: ["The network's posteriors were reweighted to the new priors.", ...headlines] };
}

function isSolvable(resolved: ResolvedSpec): boolean {
  return workflowsOf(resolved).every(({ exactMethod }) => exactMethod);
}

/** Undefined if the run's method uses none. */
function loadNetwork({ resolved, asTrained, readNetwork }: StoredRun, participants: Participant[]): unknown {
  const trainer = trainerOf(resolved);
  if (!trainer?.method.storage) return undefined;
  const analyses = workflowsOf(resolved).map(({ analysis }) => analysis);
  // A posterior can be reweighted to other priors, but a classifier's model probabilities cannot.
  const changed = TRAINED_KEYS.filter((key) => key !== "priors" || resolved.kind === "comparison").find(
    (key) =>
      canonicalJson(analyses.map((analysis) => analysis[key])) !== canonicalJson(asTrained.map((spec) => spec[key])),
  );
  if (changed) {
    throw new InputError(
      `--set: the network was trained with ${changed === "priors" ? "other" : "another"} ${changed}. To use these settings, retrain with rulepf run, or add --exact.`,
    );
  }
  const retrain = "train a network on these people's designs with: rulepf run SPEC --set data.file=FILE";
  const advice = isSolvable(resolved) ? `Add --exact, which fits any design, or ${retrain}` : `To fit them, ${retrain}`;
  requireServed(participants, trainer.study.experiment, advice);
  return trainer.method.storage.load(readNetwork);
}

function requireSafeOutput(out: string, dataFiles: string[]): void {
  requireFreeFor("folder", out);
  if (findManifest(out))
    throw new InputError(
      `--out: ${out} is a run folder, whose own results would be overwritten. Choose another folder.`,
    );
  const clash = dataFiles.find((file) => OUTPUTS.some((name) => resolve(out, name) === resolve(file)));
  if (clash) throw new InputError(`--out: the results would overwrite your data file ${clash}. Choose another folder.`);
}

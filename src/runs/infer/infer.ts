import { resolve } from "node:path";
import { canonicalJson } from "../../common/digest.ts";
import { InputError } from "../../common/errors.ts";
import type { JobContext } from "../../engine/job.ts";
import type { Participant } from "../../experiment/data-set.ts";
import type { Method } from "../../inference/method.ts";
import { requireServed } from "../../workflow/served.ts";
import type { Workflow } from "../../workflow/workflow.ts";
import { findManifest } from "../manifest.ts";
import { fitToFiles, type Inferred } from "./fit-to-files.ts";
import type { StoredRun } from "./stored-run.ts";

export interface InferRequest {
  out: string;
  draws: number;
  exact?: boolean;
}

const OUTPUTS = ["summary.csv", "draws.csv", "evidence.csv", "comparison.csv", "elpd.csv"];
/** What a network's answers are conditional on. */
const TRAINED_KEYS = ["seed", "model", "priors", "task", "scenario", "architecture", "training"] as const;

export function inferWith(run: StoredRun, request: InferRequest, context: JobContext): Promise<Inferred> {
  const { resolved } = run;
  const participants = resolved.read?.participants ?? [];
  requireSafeOutput(request.out, resolved.read?.files.map(({ path }) => path) ?? []);
  if (resolved.kind === "comparison")
    throw new InputError(`${run.folder} compares models, and has no estimates to give.`);

  const { workflow } = resolved;
  const method = request.exact ? workflow.exactMethod : workflow.method;
  if (!method) throw new InputError("--exact: this model gives only a simulator, so it has no exact method.");
  const trained = method.storage && loadNetwork(run, workflow, method.storage, participants);
  const fitting = workflow.fitting({ method, draws: request.draws });
  return fitToFiles({ ...fitting, trained, participants, stream: "participants" }, request.out, context);
}

function loadNetwork(
  run: StoredRun,
  workflow: Workflow,
  storage: NonNullable<Method["storage"]>,
  participants: Participant[],
): unknown {
  const changed = TRAINED_KEYS.find(
    (key) => canonicalJson(workflow.analysis[key]) !== canonicalJson(run.asTrained[key]),
  );
  if (changed) {
    throw new InputError(
      `--set: the network was trained with another ${changed}. Train one for these settings with rulepf run, or add --exact.`,
    );
  }
  const retrain = "train a network on these people's designs with: rulepf run SPEC --set data.file=FILE";
  const advice = workflow.exactMethod ? `Add --exact, which fits any design, or ${retrain}` : `To fit them, ${retrain}`;
  requireServed(participants, workflow.study.experiment, advice);
  return storage.load(run.readNetwork);
}

function requireSafeOutput(out: string, dataFiles: string[]): void {
  if (findManifest(out))
    throw new InputError(
      `--out: ${out} is a run folder, whose own results would be overwritten. Choose another folder.`,
    );
  const clash = dataFiles.find((file) => OUTPUTS.some((name) => resolve(out, name) === resolve(file)));
  if (clash) throw new InputError(`--out: the results would overwrite your data file ${clash}. Choose another folder.`);
}

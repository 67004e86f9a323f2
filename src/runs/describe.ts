import { basename } from "node:path";
import { digest } from "../common/digest.ts";
import { portablePath } from "../common/paths.ts";
import type { Outcome } from "../engine/events.ts";
import type { Task } from "../engine/task.ts";
import type { Participant } from "../experiment/data-set.ts";
import type { Run } from "../spec/load.ts";
import { resolvedValues } from "../spec/write.ts";
import type { Manifest, TaskRecord } from "./manifest.ts";
import { flatten, type Settings } from "./settings.ts";

/** What a manifest says of a run's spec and data. `siblings` are all the runs of the same command. */
export function describeRun(
  run: Run,
  siblings: Run[],
  folder: string,
): Pick<Manifest, "name" | "seed" | "sweep" | "data" | "settings" | "parameters"> {
  const cells = siblings.filter(({ sweep }) => sweep?.name === run.sweep?.name).map(({ name }) => name);
  const parameters = run.kind === "model" ? run.workflow.study.model.parameters : [];
  return {
    name: run.name,
    seed: run.spec.seed,
    sweep: run.sweep && { ...run.sweep, grid: digest(cells), cell: cells.indexOf(run.name) + 1 },
    data: (run.read?.files ?? []).map(({ path, sha256 }) => ({ file: portablePath(folder, path), sha256 })),
    settings: settingsOf(run),
    parameters: parameters.map(({ name, meaning, scale, folded, prior }) => ({
      name,
      meaning,
      scale,
      folded,
      prior: run.spec.priors[name] ?? prior,
    })),
  };
}

/** Data files stand as their names and a hash of their content, so that an edited file counts as a change. */
export function settingsOf(run: Run): Settings {
  const settings = flatten(resolvedValues(run, (path) => basename(path)));
  if (!run.read) return settings;
  const content = digest(run.read.files.map(({ sha256 }) => sha256)).slice(0, 6);
  return { ...settings, "data.file": `${[settings["data.file"]].flat().join(", ")} #${content}` };
}

export function recordOf({ job, title, key, ingredients }: Task, outcome: Outcome): TaskRecord {
  const done = outcome.status === "ran" ? outcome : { status: "cached" as const, seconds: 0 };
  return { name: job.name, title, key, ...done, ingredients };
}

/** A hash of each participant's data, by which `compare` knows that two runs fitted the same responses. */
export function fingerprintsText(participants: Participant[]): string {
  const entries = participants.map(({ id, data }) => [id, digest({ ...data, pResponse: undefined })]);
  return `${JSON.stringify(Object.fromEntries(entries), null, 2)}\n`;
}

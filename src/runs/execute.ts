import { explain, InputError } from "../common/errors.ts";
import { packageInfo } from "../common/package.ts";
import { portablePath } from "../common/paths.ts";
import { Cache } from "../engine/cache.ts";
import { Engine, type EngineOptions, succeeded } from "../engine/engine.ts";
import type { Outcome } from "../engine/events.ts";
import type { Files } from "../findings/findings.ts";
import type { Plan } from "../plan/plan.ts";
import { namedFiles } from "../report/page.ts";
import type { Publication } from "../report/publish.ts";
import { trainerOf } from "../spec/resolve/resolve.ts";
import { specText } from "../spec/write.ts";
import { RunFolder } from "./folder.ts";
import { RUN_FORMAT, type TaskRecord } from "./manifest.ts";
import { networkFiles } from "./network-folder.ts";

export interface ExecuteOptions extends Omit<EngineOptions, "cache"> {
  runsFolder: string;
}

/** Plain data, so that it can be printed here or sent from another machine. */
export type RunResult = { name: string; folder: string } & (
  | ({ status: "done"; ran: number; cached: number } & Omit<Publication, "files">)
  | { status: "failed"; failures: Failure[] }
);

export interface Failure {
  title: string;
  message: string;
  /** Whether the spec, data or command line is at fault. */
  isBadInput: boolean;
}

/** Runs the plans as one graph. Each folder is written as soon as its own tasks are done, and not at all if one fails. */
export async function executePlans(plans: Plan[], options: ExecuteOptions): Promise<RunResult[]> {
  const folders = plans.map(({ run }) => new RunFolder(options.runsFolder, run.name));
  for (const [i, { run }] of plans.entries()) folders[i].claimFor(run.file);
  const engine = new Engine({ ...options, cache: new Cache(options.runsFolder) });
  try {
    return await Promise.all(plans.map((plan, i) => execute(plan, folders[i], engine, options.backend)));
  } finally {
    await engine.close();
  }
}

async function execute(plan: Plan, folder: RunFolder, engine: Engine, backend: string): Promise<RunResult> {
  const { run, tasks } = plan;
  const place = { name: run.name, folder: folder.path };
  const outcomes = await Promise.all(tasks.map((task) => engine.settle(task)));
  if (!outcomes.every(succeeded)) {
    const failed = tasks.filter(({ key }) => engine.errors.has(key));
    return {
      ...place,
      status: "failed",
      failures: failed.map(({ key, title }) => failure(title, engine.errors.get(key))),
    };
  }
  try {
    const { files, ...shown } = engine.valueOf(plan.publication);
    const records = tasks.map((task, i) => recordOf(task, outcomes[i]));
    await folder.write(
      {
        ...namedFiles(files, run.name),
        ...furtherFiles(plan, engine),
        "spec.yaml": specText(run, run.name, folder.path),
      },
      {
        format: RUN_FORMAT,
        version: packageInfo.version,
        name: run.name,
        source: folder.claimFor(run.file),
        finished: new Date().toISOString(),
        seed: run.spec.seed,
        backend,
        sweep: run.sweep,
        data: (run.read?.files ?? []).map(({ path, sha256 }) => ({ file: portablePath(folder.path, path), sha256 })),
        result: plan.publication.key,
        tasks: records,
      },
    );
    const ran = records.filter(({ status }) => status === "ran").length;
    return { ...place, status: "done", ran, cached: records.length - ran, ...shown };
  } catch (error) {
    return { ...place, status: "failed", failures: [failure("Write the run folder", error)] };
  }
}

/** The files that do not pass through the report. */
function furtherFiles({ run, sections, trained }: Plan, engine: Engine): Files {
  const trainer = trainerOf(run);
  const saved = trainer?.method.storage?.save(engine.valueOf(trained)) ?? {};
  const attached = sections.map(({ attachments }) => (attachments ? engine.valueOf(attachments) : {}));
  return Object.assign(networkFiles(saved, trainer?.setup.designs), ...attached);
}

function recordOf({ job, title, key, ingredients }: Plan["tasks"][number], outcome: Outcome): TaskRecord {
  const done = outcome.status === "ran" ? outcome : { status: "cached" as const, seconds: 0 };
  return { name: job.name, title, key, ...done, ingredients };
}

function failure(title: string, error: unknown): Failure {
  return { title, message: explain(error), isBadInput: error instanceof InputError };
}

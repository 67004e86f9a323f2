import PQueue from "p-queue";
import { packageInfo } from "../common/package.ts";
import { Cache } from "../engine/cache.ts";
import { Engine, type EngineOptions, failedBy, succeeded } from "../engine/engine.ts";
import type { Outcome } from "../engine/events.ts";
import { whileReserved } from "../engine/reservation.ts";
import type { Participant } from "../experiment/data-set.ts";
import type { Files } from "../findings/findings.ts";
import type { Choice } from "../networks/backends/choose.ts";
import type { Plan } from "../plan/plan.ts";
import { namedFiles } from "../report/page.ts";
import type { Publication } from "../report/publish.ts";
import type { Run } from "../spec/load.ts";
import { trainerOf, workflowsOf } from "../spec/resolve/resolve.ts";
import { specText } from "../spec/write.ts";
import { describeRun, fingerprintsText, recordOf } from "./describe.ts";
import { RunFolder } from "./folder.ts";
import { FINGERPRINTS_FILE, findManifest, RUN_FORMAT, type TaskRecord } from "./manifest.ts";
import { networkFiles } from "./network-folder.ts";

export interface ExecuteOptions extends Omit<EngineOptions, "cache">, Choice {
  runsFolder: string;
  /** Where the `settled` tasks ran. */
  target?: string;
}

/**
 * Plain data, so that it can be printed here or sent from another machine.
 * `hasChanged` says that the folder held a different result before.
 */
export type RunResult = { name: string; folder: string; sweep?: string } & (
  | ({ status: "done"; ran: number; cached: number; hasChanged: boolean } & Omit<Publication, "files">)
  | { status: "failed"; failures: Failure[] }
);

export interface Failure {
  title: string;
  message: string;
  /** Whether the spec, data or command line is at fault. */
  isBadInput: boolean;
}

/** What the runs of one command share. */
interface Batch extends Choice {
  target: string;
  engine: Engine;
  runs: Run[];
  /** Folders are put together one at a time, so that a large sweep never holds all their files in memory. */
  writing: PQueue;
}

/** Runs the plans as one graph. Each folder is written as soon as its own tasks are done, and not at all if one fails. */
export async function executePlans(plans: Plan[], options: ExecuteOptions): Promise<RunResult[]> {
  const runs = plans.map(({ run }) => run);
  const folders = runs.map(({ name }) => new RunFolder(options.runsFolder, name));
  for (const [i, { file }] of runs.entries()) folders[i].claimFor(file);
  const cache = new Cache(options.runsFolder);
  const engine = new Engine({ ...options, cache });
  const batch = {
    engine,
    runs,
    backend: options.backend,
    device: options.device,
    target: options.target ?? "local",
    writing: new PQueue({ concurrency: 1 }),
  };
  const keys = plans.flatMap(({ tasks }) => tasks.map(({ key }) => key));
  try {
    return await whileReserved(cache, keys, () =>
      Promise.all(plans.map((plan, i) => execute(plan, folders[i], batch))),
    );
  } finally {
    await engine.close();
  }
}

async function execute(plan: Plan, folder: RunFolder, batch: Batch): Promise<RunResult> {
  const { run, tasks } = plan;
  const { engine } = batch;
  const place = { name: run.name, folder: folder.path, sweep: run.sweep?.name };
  const outcomes = await Promise.all(tasks.map((task) => engine.settle(task)));
  if (!outcomes.every(succeeded)) {
    return { ...place, status: "failed", failures: tasks.flatMap(({ title }, i) => failuresOf(title, outcomes[i])) };
  }
  try {
    const records = tasks.map((task, i) => recordOf(task, outcomes[i]));
    const replaced = findManifest(folder.path)?.result;
    const shown = await batch.writing.add(() => writeFolder(plan, records, folder, batch));
    const ran = records.filter(({ status }) => status === "ran").length;
    const hasChanged = replaced !== undefined && replaced !== plan.publication.key;
    return { ...place, status: "done", ran, cached: records.length - ran, hasChanged, ...shown };
  } catch (error) {
    return { ...place, status: "failed", failures: failuresOf("Write the run folder", failedBy(error)) };
  }
}

async function writeFolder(
  plan: Plan,
  tasks: TaskRecord[],
  folder: RunFolder,
  { engine, runs, backend, device, target }: Batch,
): Promise<Omit<Publication, "files">> {
  const { run, publication } = plan;
  const { files, ...shown } = engine.valueOf(publication);
  const [{ sample }] = workflowsOf(run);
  const participants = engine.valueOf<Participant[]>(sample.participants);
  await folder.write(
    {
      ...namedFiles(files, run.name),
      ...furtherFiles(plan, engine),
      [FINGERPRINTS_FILE]: fingerprintsText(participants),
      "spec.yaml": specText(run, run.name, folder.path),
    },
    {
      format: RUN_FORMAT,
      version: packageInfo.version,
      source: folder.claimFor(run.file),
      finished: new Date().toISOString(),
      backend,
      device,
      target,
      ...describeRun(run, runs, folder.path),
      participants: { source: sample.source, count: participants.length },
      checks: shown.checks,
      result: publication.key,
      tasks,
    },
  );
  return shown;
}

/** The files that do not pass through the report. */
function furtherFiles({ run, sections, trained }: Plan, engine: Engine): Files {
  const trainer = trainerOf(run);
  const saved = trainer?.method.storage?.save(engine.valueOf(trained)) ?? {};
  const attached = sections.map(({ attachments }) => (attachments ? engine.valueOf(attachments) : {}));
  return Object.assign(networkFiles(saved, trainer?.setup.designs), ...attached);
}

function failuresOf(title: string, outcome: Outcome): Failure[] {
  return outcome.status === "failed" ? [{ title, message: outcome.message, isBadInput: outcome.isBadInput }] : [];
}

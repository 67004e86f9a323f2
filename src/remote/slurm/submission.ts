import { existsSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { digest } from "../../common/digest.ts";
import { packageFile } from "../../common/package.ts";
import { countOf } from "../../common/words.ts";
import { writeWhole } from "../../common/write-whole.ts";
import type { Errand } from "../errand.ts";
import type { TargetSettings } from "../target.ts";
import { Desk, desksFolder, WORKER } from "../work/desk.ts";
import { orderFor } from "../work/order.ts";
import { cancel, isLive, mostCores, statesOf, submit } from "./commands.ts";
import { stagesOf } from "./stages.ts";

/** One element of an array. */
export interface Element {
  /** As Slurm writes it: `JOB_INDEX`. */
  id: string;
  /** Its desk. */
  path: string;
  keys: string[];
}

const DEFAULT_CORES = 4;

/** The jobs of one command. They share a name that no other command's have. */
export class Submission {
  readonly name: string;
  private readonly errand: Errand;
  private readonly folder: string;
  /** Lists the elements, once all are submitted. */
  private readonly record: string;

  constructor(errand: Errand) {
    this.errand = errand;
    this.folder = desksFolder(resolve(errand.runsFolder), `slurm-${errand.id}`);
    this.record = join(this.folder, "elements.json");
    this.name = `rulepf-${digest(this.folder).slice(0, 12)}`;
  }

  /** What this command submitted earlier, if Slurm is still at it. */
  async resume(): Promise<Element[] | undefined> {
    if (![...(await statesOf(this.name)).values()].some(isLive)) return undefined;
    if (existsSync(this.record)) return JSON.parse(readFileSync(this.record, "utf8"));
    await cancel(this.name);
    return undefined;
  }

  async submit({ partition, hours, sbatch = [] }: TargetSettings): Promise<Element[]> {
    const { remaining, graphs, settings, runsFolder, watcher } = this.errand;
    const threads = settings.threads ?? Math.min(DEFAULT_CORES, await mostCores(partition));
    const resources = [
      ...["--ntasks=1", `--cpus-per-task=${threads}`, "--output=/dev/null", "--no-requeue"],
      ...(partition ? [`--partition=${partition}`] : []),
      ...(hours ? [`--time=${Math.ceil(60 * hours)}`] : []),
      ...sbatch,
    ];
    this.clear();
    const jobs: string[] = [];
    const elements: Element[] = [];
    for (const [stage, { shares, after }] of stagesOf(remaining, graphs).entries()) {
      watcher.signal.throwIfAborted();
      const desks = join(this.folder, String(stage));
      const paths = shares.map((_, index) => join(desks, String(index)));
      for (const [index, share] of shares.entries())
        new Desk(paths[index]).place(orderFor(share, { ...settings, threads }));
      const job = await submit([
        ...resources,
        `--job-name=${this.name}`,
        `--array=0-${shares.length - 1}`,
        // Not afterok: one failed cell must not hold up the others, and a worker skips what it lacks the inputs for.
        ...(after.length > 0 ? [`--dependency=afterany:${after.map((earlier) => jobs[earlier]).join(":")}`] : []),
        ...[packageFile("templates/remote/slurm.sh"), process.execPath, WORKER, resolve(runsFolder), desks],
      ]);
      jobs.push(job);
      elements.push(
        ...shares.map((share, index) => ({
          id: `${job}_${index}`,
          path: paths[index],
          keys: share.map(({ key }) => key),
        })),
      );
      watcher.note(
        `Submitted Slurm job ${job}: ${countOf(shares.flat().length, "task")} in ${countOf(shares.length, "array element")}`,
      );
    }
    writeWhole(this.record, JSON.stringify(elements));
    return elements;
  }

  clear(): void {
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

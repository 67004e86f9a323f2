import { once } from "../../common/lists.ts";
import { Cache } from "../../engine/cache.ts";
import type { Plan } from "../../plan/plan.ts";
import { settingsOf } from "../describe.ts";
import { RunFolder } from "../folder.ts";
import { precedentFinder } from "./precedent.ts";
import { reasonFinder } from "./reasons.ts";

/** What running a spec would do. */
export interface Preview {
  name: string;
  /** The run folder that the reasons refer to. */
  since?: string;
  /** Each after those that it needs. */
  tasks: PreviewedTask[];
}

export interface PreviewedTask {
  /** The kind of task. */
  name: string;
  title: string;
  key: string;
  needs: string[];
  status: "cached" | "run";
  /** Such as "priors.mu: X → Y". None for a cached task. */
  reasons: string[];
}

/** Only reads the runs folder. */
export function previewPlans(plans: Plan[], runsFolder: string, force = false): Preview[] {
  const cache = new Cache(runsFolder);
  const precedentOf = precedentFinder(runsFolder, cache);
  const cached = new Map<string, boolean>();
  const isCached = (key: string): boolean => cached.get(key) ?? (cached.set(key, cache.has(key)).get(key) as boolean);

  return plans.map(({ run, tasks }) => {
    new RunFolder(runsFolder, run.name).claimFor(run.file);
    const needsReasons = !force && !tasks.every(({ key }) => isCached(key));
    const precedent = once(() => precedentOf(run.name, settingsOf(run)));
    const reasonsFor = once(() => reasonFinder(precedent()));
    return {
      name: run.name,
      since: needsReasons ? precedent().folder : undefined,
      tasks: tasks.map((task): PreviewedTask => {
        const { job, title, key } = task;
        const described = {
          name: job.name,
          title,
          key,
          needs: [...new Set(Object.values(task.needs).map(({ key }) => key))],
        };
        if (force) return { ...described, status: "run", reasons: ["--force was given"] };
        if (isCached(key)) return { ...described, status: "cached", reasons: [] };
        return { ...described, status: "run", reasons: reasonsFor()(task) };
      }),
    };
  });
}

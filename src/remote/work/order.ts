import { isMapping, mapValues } from "../../common/lists.ts";
import { defineJob, findJob } from "../../engine/job.ts";
import { Task, withResults } from "../../engine/task.ts";

export interface WorkSettings {
  backend: string;
  /** By default, all the cores of the machine that does the work. */
  threads?: number;
  force?: boolean;
  /** What to say, in place of working, if no back end can use a GPU there. */
  withoutGpu?: string;
}

/**
 * Part of a graph as plain data. Sending it, and not the spec, keeps every key as it was planned whatever the other
 * machine's arithmetic, and sends no column of the data files that the tasks do not read.
 */
export interface Order extends WorkSettings {
  /** Each after those that it needs. */
  tasks: { key: string; title: string; module: string; job: string; input: unknown }[];
  /** The keys of the other tasks whose results they read. */
  given: string[];
}

const BUILD = new URL("../../", import.meta.url).href;
const NEED = "(task)";

export function orderFor(tasks: Task[], settings: WorkSettings): Order {
  const own = new Set(tasks.map(({ key }) => key));
  const needed = new Set(tasks.flatMap(({ needs }) => Object.values(needs).map(({ key }) => key)));
  return {
    ...settings,
    tasks: tasks.map(({ key, title, job, input }) => ({
      key,
      title,
      module: job.module.slice(BUILD.length),
      job: job.name,
      input: withResults(input, (need) => ({ [NEED]: need.key })),
    })),
    given: [...needed].filter((key) => !own.has(key)),
  };
}

export async function tasksOf({ tasks, given }: Order): Promise<Task[]> {
  const byKey = new Map<unknown, Task>(given.map((key) => [key, new Task(givenJob, "An earlier task", {}, key)]));
  const link = (value: unknown): unknown =>
    isMapping(value) ? (byKey.get(value[NEED]) ?? mapValues(value, link)) : value;
  for (const { key, title, module, job, input } of tasks) {
    byKey.set(key, new Task(await findJob(BUILD + module, job), title, link(input), key));
  }
  return [...byKey.values()].slice(given.length);
}

const givenJob = defineJob(import.meta.url, "given", () => Promise.reject(new Error("It was to be run elsewhere.")));

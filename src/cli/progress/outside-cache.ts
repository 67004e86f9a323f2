import type { JobContext } from "../../engine/job.ts";
import { type WorkerOptions, Workers } from "../../engine/workers.ts";
import { openDisplay } from "./open.ts";

/** For a command that streams its results to files: one piece of work on all cores, with progress but no cache. */
export async function withWorkers<Result>(
  title: string,
  options: WorkerOptions,
  work: (context: JobContext) => Promise<Result>,
): Promise<Result> {
  const key = title;
  const display = await openDisplay([{ name: title, keys: [key] }]);
  const workers = new Workers(options);
  const began = performance.now();
  try {
    const result = await work(workers.context((progress) => display.show({ key, title, status: "running", progress })));
    display.show({ key, title, status: "ran", seconds: (performance.now() - began) / 1000 });
    return result;
  } finally {
    await Promise.all([workers.close(), display.close()]);
  }
}

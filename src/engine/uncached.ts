import type { JobContext } from "./job.ts";
import { inOrder, type Lazy, type Task, withResults } from "./task.ts";

/** Runs a small graph one task after another, for a command that has no cache. */
export async function runUncached<Output>(targets: Task<Output>[], context: JobContext): Promise<Output[]> {
  const results = new Map<string, unknown>();
  const resultOf = ({ key }: Task): unknown => results.get(key);
  for (const next of inOrder(targets))
    results.set(next.key, await next.job.run(withResults(next.input, resultOf), context));
  return targets.map(resultOf) as Output[];
}

/** Replaces the tasks in a value by their results, likewise. */
export async function valueUncached<Value>(lazy: Lazy<Value>, context: JobContext): Promise<Value> {
  const tasks: Task[] = [];
  withResults(lazy, (task) => tasks.push(task));
  const results = await runUncached(tasks, context);
  return withResults(lazy, (task) => results[tasks.indexOf(task)]);
}

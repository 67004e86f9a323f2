import { planRun } from "../../plan/plan.ts";
import { Errand } from "../../remote/errand.ts";
import { executeOn } from "../../remote/execute.ts";
import { openTarget } from "../../remote/list.ts";
import { type TargetSettings, TRY_AGAIN } from "../../remote/target.ts";
import { loadRuns } from "../../spec/load.ts";
import { EXIT } from "../exit-status.ts";
import { print } from "../print.ts";
import { openWatcher } from "../progress/watcher.ts";
import { exitStatusOf, printResults } from "../run-results.ts";
import type { RunOptions } from "./run.ts";

type Options = Omit<RunOptions, "threads"> & TargetSettings & { threads?: number; dryRun?: boolean };

export async function runElsewhere(files: string[], options: Options): Promise<void> {
  const { runsDir, backend, threads, force } = options;
  const target = openTarget(options);
  const plans = await Promise.all((await loadRuns({ files, ...options })).map(planRun));
  const watcher = openWatcher(
    plans.map(({ run, tasks }) => ({ name: run.name, keys: tasks.map(({ key }) => key) })),
    // Closing the terminal leaves the work running, unless it costs money.
    target.isBilled ? ["SIGINT", "SIGTERM", "SIGHUP"] : ["SIGINT", "SIGTERM"],
  );
  const graphs = plans.map(({ tasks }) => tasks);
  const errand = new Errand(graphs, runsDir, { backend, threads, force }, watcher);
  if (options.dryRun) return print(target.preview?.(errand) ?? "");

  try {
    const results = await executeOn(target, plans, errand).finally(watcher.close);
    printResults(results, options.json);
    process.exitCode = watcher.alarms.length > 0 ? EXIT.taskFailed : exitStatusOf(results, options.strict);
  } catch (error) {
    if (!watcher.signal.aborted) throw error;
    console.error(`\nStopped. ${TRY_AGAIN}`);
    process.exitCode = EXIT.interrupted;
  } finally {
    for (const alarm of watcher.alarms) console.error(`\n${alarm}\n`);
  }
}

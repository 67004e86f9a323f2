import { type Choice, chooseBackend } from "../../networks/backends/choose.ts";
import { type Plan, planRun } from "../../plan/plan.ts";
import { executePlans, type RunResult } from "../../runs/execute.ts";
import { loadRuns } from "../../spec/load.ts";
import { EXIT } from "../exit-status.ts";
import type { SharedOptions } from "../options.ts";
import type { Display } from "../progress/display.ts";
import { openDisplay } from "../progress/open.ts";
import { exitStatusOf, printResults } from "../run-results.ts";

export interface RunOptions extends SharedOptions {
  force?: boolean;
  strict?: boolean;
}

export async function run(files: string[], options: RunOptions): Promise<void> {
  const plans = await Promise.all((await loadRuns({ files, ...options })).map(planRun));
  const choice = await chooseBackend(options.backend);
  if (plans.some(({ trained }) => trained)) console.error(`Networks compute on ${choice.backend} (${choice.device}).`);
  const display = await openDisplay(
    plans.map(({ run, tasks }) => ({ name: run.name, keys: tasks.map(({ key }) => key) })),
  );
  const results = await runHere(plans, { ...options, ...choice }, display).finally(() => display.close());
  printResults(results, options.json);
  process.exitCode = exitStatusOf(results, options.strict);
}

function runHere(
  plans: Plan[],
  { runsDir, threads, backend, device, force }: RunOptions & Choice,
  display: Display,
): Promise<RunResult[]> {
  // Not `once`: the library behind the locks kills the process as soon as it is the only listener.
  process.on("SIGINT", async () => {
    await display.close();
    console.error("\nStopped. Run the same command again to go on from here.");
    process.exit(EXIT.interrupted);
  });
  return executePlans(plans, { runsFolder: runsDir, threads, backend, device, force, onEvent: display.show });
}

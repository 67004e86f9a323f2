import { availableParallelism } from "node:os";
import { whileReserved } from "../engine/reservation.ts";
import { chooseBackend } from "../networks/backends/choose.ts";
import type { Plan } from "../plan/plan.ts";
import { executePlans, type RunResult } from "../runs/execute.ts";
import { RunFolder } from "../runs/folder.ts";
import type { Errand } from "./errand.ts";
import { type Target, TRY_AGAIN } from "./target.ts";

/** The target fills this machine's cache, and the run folders are then written from it as for any other run. */
export async function executeOn(target: Target, plans: Plan[], errand: Errand): Promise<RunResult[]> {
  const { runsFolder, cache, watcher, outcomes } = errand;
  // A clash of names is found before anything is paid for.
  for (const { run } of plans) new RunFolder(runsFolder, run.name).claimFor(run.file);
  const keys = errand.graphs.flat().map(({ key }) => key);
  return whileReserved(cache, keys, async () => {
    await target.carryOut(errand);
    const ends = new Set([...outcomes.values()].map(({ status }) => status));
    if (ends.has("skipped") && !ends.has("failed"))
      throw new Error(`Some tasks did not find the results that they need in the other machine's cache. ${TRY_AGAIN}`);
    return executePlans(plans, {
      ...(errand.machine ?? (await chooseBackend("wasm"))),
      runsFolder,
      threads: availableParallelism(),
      target: outcomes.size > 0 ? target.name : undefined,
      settled: outcomes,
      onEvent: watcher.onEvent,
    });
  });
}

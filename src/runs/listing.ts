import { portablePath } from "../common/paths.ts";
import { earlierResults, type FoundRun, findRuns } from "./find.ts";
import type { Manifest } from "./manifest.ts";

export interface ListedRun extends Pick<Manifest, "finished" | "participants" | "checks"> {
  name: string;
  folder: string;
  sweep?: string;
  /** Its type, or the names of a comparison's candidates. */
  model: string;
  method: string;
  /** How many earlier results `compare` can reach. */
  earlier: number;
}

/** The latest last. */
export function listRuns(runsFolder: string): ListedRun[] {
  return findRuns(runsFolder)
    .map((run) => listed(run, portablePath(runsFolder, run.folder)))
    .sort((one, other) => Date.parse(one.finished) - Date.parse(other.finished));
}

function listed(run: FoundRun, name: string): ListedRun {
  const { finished, participants, checks, sweep, settings } = run.manifest;
  const keys = Object.keys(settings);
  const candidates = new Set(keys.filter((key) => key.startsWith("candidates.")).map((key) => key.split(".")[1]));
  const methods = new Set(keys.filter((key) => key.endsWith("inference.method")).map((key) => settings[key]));
  return {
    name,
    folder: run.folder,
    sweep: sweep?.name,
    finished,
    model: candidates.size > 0 ? [...candidates].join(" vs ") : String(settings["model.type"]),
    method: [...methods].join(", "),
    participants,
    checks,
    earlier: earlierResults(run).length,
  };
}

import { existsSync, readdirSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { findManifest, type Manifest, RUN_FORMAT } from "./manifest.ts";

export interface FoundRun {
  folder: string;
  manifest: Manifest;
}

/** Every run within a runs folder, at any depth. Earlier results and other hidden folders are passed over. */
export function findRuns(within: string, isWanted = (_name: string): boolean => true): FoundRun[] {
  return foldersIn(within).flatMap((name) => {
    if (name.startsWith(".") || !isWanted(name)) return [];
    const folder = join(within, name);
    const manifest = findManifest(folder);
    if (!manifest) return findRuns(folder);
    if (manifest.format > RUN_FORMAT) return [];
    const own = new Set(Object.keys(manifest.files).map((file) => file.split("/")[0]));
    return [{ folder, manifest }, ...findRuns(folder, (inner) => !own.has(inner))];
  });
}

/** Holds a run's earlier results, each in a folder named for when it was replaced. */
export function historyFolder(runsFolder: string, name: string): string {
  return join(runsFolder, ".history", name);
}

/** The latest first, and each result once. A run that was moved out of its runs folder has none. */
export function earlierResults({ folder, manifest }: FoundRun): FoundRun[] {
  const ending = sep + join(manifest.name);
  if (!resolve(folder).endsWith(ending)) return [];
  const history = historyFolder(join(folder, ...manifest.name.split("/").map(() => "..")), manifest.name);
  const seen = new Set([manifest.result]);
  return foldersIn(history)
    .reverse()
    .map((name) => ({ folder: join(history, name), manifest: findManifest(join(history, name)) }))
    .filter(
      (run): run is FoundRun => !!run.manifest && !seen.has(run.manifest.result) && !!seen.add(run.manifest.result),
    );
}

function foldersIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  const entries = readdirSync(folder, { withFileTypes: true });
  return entries.flatMap((entry) => (entry.isDirectory() ? entry.name : [])).sort();
}

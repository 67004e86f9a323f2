import { join } from "node:path";
import { once } from "../../common/lists.ts";
import type { Cache, Recipe } from "../../engine/cache.ts";
import { type FoundRun, findRuns } from "../find.ts";
import { findManifest } from "../manifest.ts";
import { type Difference, differences, type Settings } from "../settings.ts";

/** Earlier work, against which a plan says what changed. */
export interface Precedent {
  folder?: string;
  recipes: Recipe[];
  /** From that run's settings to the new ones. Unknown for work that never reached a run folder. */
  changes?: Difference[];
}

const RECIPES_SEARCHED = 300;

/** The run's own folder; or else the likest run of the same spec, under other `--set`s; or else the cache's recipes. */
export function precedentFinder(runsFolder: string, cache: Cache): (name: string, settings: Settings) => Precedent {
  const recipes = once(() => cache.latestRecipes(RECIPES_SEARCHED));
  const relatives = new Map<string, FoundRun[]>();

  function candidatesFor(name: string): FoundRun[] {
    const folder = join(runsFolder, name);
    const manifest = findManifest(folder);
    if (manifest) return [{ folder, manifest }];
    const stem = stemOf(name);
    const found = relatives.get(stem) ?? findRuns(runsFolder).filter((run) => stemOf(run.manifest.name) === stem);
    relatives.set(stem, found);
    return found;
  }

  return (name, settings) => {
    const [likest] = candidatesFor(name)
      .map(({ folder, manifest }) => ({
        folder,
        recipes: manifest.tasks,
        changes: differences([manifest.settings, settings]),
      }))
      .sort((one, other) => one.changes.length - other.changes.length);
    return likest ?? { recipes: recipes() };
  };
}

function stemOf(name: string): string {
  return name.split("--")[0];
}

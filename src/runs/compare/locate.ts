import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../common/errors.ts";
import { countOf, didYouMean } from "../../common/words.ts";
import { earlierResults, type FoundRun, findRuns } from "../find.ts";
import { MANIFEST_FILE, readManifest } from "../manifest.ts";

export interface LocatedRun extends FoundRun {
  /** As it could be typed again. */
  name: string;
}

/**
 * Each argument is a run's folder or name, `RUN@N` for its Nth result back, or a sweep's name for all its cells.
 * One run alone is compared with its previous result, and one earlier result alone with the present one.
 */
export function locateRuns(wanted: string[], runsFolder: string): LocatedRun[] {
  const runs = wanted.flatMap((argument) => locate(argument, runsFolder));
  if (wanted.length === 1 && runs.length === 1) {
    const { path, back } = parse(wanted[0]);
    return back > 0 ? [runs[0], ...locate(path, runsFolder)] : [resultBefore(runs[0], 1), runs[0]];
  }
  const distinct = [...new Map(runs.map((run) => [resolve(run.folder), run])).values()];
  if (distinct.length < 2) throw new InputError(`These are all the same run, ${runs[0].folder}. Name another.`);
  const isAmbiguous = new Set(distinct.map(({ name }) => name)).size < distinct.length;
  return isAmbiguous ? distinct.map((run) => ({ ...run, name: run.folder })) : distinct;
}

function locate(argument: string, runsFolder: string): LocatedRun[] {
  const { path, back } = parse(argument);
  const places = [path, join(runsFolder, path)];
  const folder = places.find((place) => existsSync(join(place, MANIFEST_FILE)));
  const found = folder
    ? [{ folder, manifest: readManifest(folder) }]
    : places.map(cellsOf).find(({ length }) => length);
  if (!found) {
    const names = findRuns(runsFolder).flatMap(({ manifest }) => [manifest.name, manifest.sweep?.name ?? []].flat());
    const fault = existsSync(path) ? "is not a run folder" : "is neither a folder nor the name of a run or sweep";
    const hint = didYouMean(path.replace(/^(runs|specs)[\\/]|\.yaml$/g, ""), names);
    throw new InputError(`${path} ${fault}.${hint} To see the runs: rulepf list`);
  }
  return found.map((run) => ({ ...run, name: run.manifest.name })).map((run) => (back ? resultBefore(run, back) : run));
}

function parse(argument: string): { path: string; back: number } {
  const match = existsSync(argument) ? null : /^(.+?)[\\/]?@(\d+)$/.exec(argument);
  return match ? { path: match[1], back: Number(match[2]) } : { path: argument, back: 0 };
}

/** The cells of the sweep as it was last run. `place` is what their folders' names start with. */
function cellsOf(place: string): FoundRun[] {
  const cells = findRuns(dirname(place), (name) => name.startsWith(`${basename(place)}--`)).filter(
    ({ manifest: { sweep } }) => sweep && basename(sweep.name) === basename(place),
  );
  const [latest] = cells.toSorted((a, b) => Date.parse(b.manifest.finished) - Date.parse(a.manifest.finished));
  return cells
    .filter(({ manifest }) => manifest.sweep?.grid === latest.manifest.sweep?.grid)
    .sort((a, b) => Number(a.manifest.sweep?.cell) - Number(b.manifest.sweep?.cell));
}

function resultBefore(run: LocatedRun, back: number): LocatedRun {
  const earlier = earlierResults(run);
  if (earlier[back - 1]) return { ...earlier[back - 1], name: `${run.name}@${back}` };
  throw new InputError(
    earlier.length === 0
      ? `${run.name} has no earlier result to compare with. Name a second run, or edit its spec and run it again.`
      : `${run.name} has only ${countOf(earlier.length, "earlier result")}, so there is no ${run.name}@${back}.`,
  );
}

import { resolve } from "node:path";
import { InputError, type Problem } from "../common/errors.ts";
import { stopOn } from "./located.ts";
import { parseSetting, type Setting } from "./read/setting.ts";
import { readSpecFile } from "./read/spec-file.ts";
import { expandSweep } from "./read/sweep.ts";
import { toPlain } from "./read/tree.ts";
import { type ResolvedSpec, resolveSpec } from "./resolve/resolve.ts";
import { NAME_PATTERN, NAME_RULE, nameOfFile, suffixOf } from "./run-name.ts";

/** What the command line says about which runs are meant. */
export interface RunRequest {
  files: string[];
  /** Each as `key.path=value`. */
  set?: string[];
  name?: string;
}

export type Run = ResolvedSpec & {
  /** Its folder within the runs folder, with `/` between parts. */
  name: string;
  /** The spec file, as an absolute path. */
  file: string;
  /** For a cell of a sweep: the name that all cells share, and this cell's values by key. */
  sweep?: { name: string; values: Record<string, unknown> };
};

/** A run for each spec, or for each cell of its sweep. The problems of all of them are thrown together. */
export async function loadRuns({ files, set = [], name }: RunRequest): Promise<Run[]> {
  if (name !== undefined && !new RegExp(NAME_PATTERN, "u").test(name))
    throw new InputError(`--name: expected ${NAME_RULE}, but found "${name}".`);
  const sets = set.map(parseSetting);
  const runs: Run[] = [];
  const problems: Problem[] = [];
  const gather = async (work: () => Promise<unknown>): Promise<void> => {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.problems);
    }
  };

  for (const file of new Map(files.map((path) => [resolve(path), path])).values()) {
    await gather(async () => {
      for (const cell of expandSweep(readSpecFile(file), sets)) {
        await gather(async () => {
          const resolved = await resolveSpec(cell.spec);
          const shared = name ?? (resolved.spec.name ?? nameOfFile(file)) + suffixOf(sets.filter(changesTheRun));
          const values = Object.fromEntries(cell.settings.map(({ path, value }) => [path.join("."), toPlain(value)]));
          const sweep = cell.settings.length > 0 ? { name: shared, values } : undefined;
          runs.push({ ...resolved, name: shared + suffixOf(cell.settings), file: resolve(file), sweep });
        });
      }
    });
  }
  stopOn(problems);
  requireDistinctNames(runs);
  return runs;
}

function changesTheRun({ path }: Setting): boolean {
  return path[0] !== "name" && path[0] !== "sweep";
}

/** Letter case is ignored, as it is by the file systems of macOS and Windows. */
function requireDistinctNames(runs: Run[]): void {
  const byName = new Map<string, Run>();
  for (const run of runs) {
    const other = byName.get(run.name.toLowerCase());
    if (other?.file === run.file)
      throw new InputError({
        message: `sweep: two cells would both be named ${run.name}. List each value once.`,
        place: { file: run.file },
      });
    if (other)
      throw new InputError(
        `${other.file} and ${run.file} would both write the run "${run.name}". Give one a name: key, or run it alone with --name.`,
      );
    byName.set(run.name.toLowerCase(), run);
  }
}

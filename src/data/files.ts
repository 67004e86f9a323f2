import { existsSync, statSync } from "node:fs";
import { resolve, sep } from "node:path";
import { MOST_BYTES } from "../common/csv/file.ts";
import { InputError } from "../common/errors.ts";
import { megabytes } from "../common/text-file.ts";
import { naturalOrder } from "../experiment/trees/trees.ts";
import { sum } from "../stats/describe.ts";

const WILDCARD = /[*?{[]/;

/** The files that paths and globs name, each once. A path that exists is never taken for a glob. */
export async function findFiles(named: string | string[]): Promise<string[]> {
  const paths = [...new Set((await Promise.all([named].flat().map(expand))).flat())];
  const bytes = paths.length > 1 ? sum(paths.filter(existsSync).map((path) => statSync(path).size)) : 0;
  if (bytes > MOST_BYTES) {
    throw new InputError(
      `data.file: these files have ${megabytes(bytes)} in all; the limit is ${megabytes(MOST_BYTES)}.`,
    );
  }
  return paths;
}

async function expand(path: string): Promise<string[]> {
  if (existsSync(path) || !WILDCARD.test(path)) return [path];
  // Folders that exist are taken as they are, since one named "Study [2]" would read as a pattern.
  const parts = resolve(path).split(sep);
  const folderOf = (depth: number): string => parts.slice(0, depth).join(sep) + sep;
  const depth = parts.findLastIndex((_, at) => existsSync(folderOf(at)));
  const { glob } = await import("tinyglobby");
  const pattern = parts.slice(depth).join("/").replace(/[()]/g, "\\$&");
  // Excel keeps a lock file beside each open one.
  const found = await glob(pattern, { cwd: folderOf(depth), ignore: ["**/~$*"], expandDirectories: false });
  if (found.length === 0) throw new InputError({ message: "no file matches this pattern.", place: { file: path } });
  return found.sort(naturalOrder).map((name) => resolve(folderOf(depth), name));
}

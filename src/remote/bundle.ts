import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { basename, dirname, sep } from "node:path";
import { portablePath } from "../common/paths.ts";
import { writeWhole } from "../common/write-whole.ts";
import { findFiles } from "../data/files.ts";
import type { Files } from "../findings/findings.ts";
import type { Run } from "../spec/load.ts";
import { resolvedValues, specText } from "../spec/write.ts";
import { archiveOf, packKit, scriptFrom, UNPACK_KIT } from "./kit.ts";

/** Writes an archive of one folder, whose `run.sh` makes the runs' folders on any machine. Returns that folder's name. */
export async function writeBundle(runs: Run[], backend: string, file: string): Promise<string> {
  const { archive, home } = await packKit(backend);
  const files = {
    "run.sh": scriptFrom("batch.sh", { home, backend, unpack_kit: UNPACK_KIT }),
    "rulepf.tar.gz": archive,
    ...(await studyFiles(runs)),
  };
  const folder = basename(file).replace(/(?<=[^.])\.(tar\.gz|tgz)$/, "");
  const inFolder = Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]);
  mkdirSync(dirname(file), { recursive: true });
  writeWhole(file, await archiveOf(Object.fromEntries(inFolder)));
  return folder;
}

/** A resolved spec for each run, and the files that they name, which keep their places relative to each other. */
async function studyFiles(runs: Run[]): Promise<Files> {
  const named = new Set<string>();
  const collect = (path: string): string => {
    named.add(path);
    return path;
  };
  for (const run of runs) resolvedValues(run, collect);
  const root = folderAround([...named]);
  const data = (await Promise.all([...named].map(findFiles))).flat();
  return Object.fromEntries([
    ...data.map((path) => [`study/${portablePath(root, path)}`, readFileSync(path)]),
    ...runs.map((run, index) => [`study/rulepf-${index + 1}.yaml`, specText(run, run.name, root)]),
  ]);
}

/** The deepest folder that holds all these paths and globs. */
function folderAround(paths: string[]): string {
  let folder = dirname(paths[0] ?? ".");
  const holdsAll = (): boolean => existsSync(folder) && paths.every((path) => path.startsWith(folder + sep));
  while (!holdsAll() && folder !== dirname(folder)) folder = dirname(folder);
  return folder;
}

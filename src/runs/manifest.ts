import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../common/errors.ts";
import type { Ingredients } from "../engine/task.ts";

export const RUN_FORMAT = 1;
export const MANIFEST_FILE = "manifest.json";

export interface Manifest {
  format: number;
  /** Of rulepf. */
  version: string;
  name: string;
  /** The spec file, relative to the run folder. */
  source: string;
  /** When the run ended, in ISO form. */
  finished: string;
  seed: number;
  backend: string;
  /** For a cell of a sweep. */
  sweep?: { name: string; values: Record<string, unknown> };
  /** The data files, relative to the run folder. */
  data: { file: string; sha256: string }[];
  /** Equal for runs with the same settings, data and code. */
  result: string;
  tasks: TaskRecord[];
  /** The SHA-256 of every other file that rulepf wrote here. Any further file is the user's. */
  files: Record<string, string>;
}

export interface TaskRecord {
  /** The kind of task. */
  name: string;
  title: string;
  key: string;
  status: "ran" | "cached";
  seconds: number;
  ingredients: Ingredients;
}

/** Undefined if the folder holds no readable run. */
export function findManifest(folder: string): Manifest | undefined {
  try {
    const manifest = JSON.parse(readFileSync(join(folder, MANIFEST_FILE), "utf8"));
    return typeof manifest?.format === "number" && manifest.files ? manifest : undefined;
  } catch {
    return undefined;
  }
}

export function readManifest(folder: string): Manifest {
  const manifest = findManifest(folder);
  if (!manifest) {
    const fault = existsSync(folder) ? `it has no readable ${MANIFEST_FILE}` : "there is no such folder";
    throw new InputError(`${folder} is not a finished run: ${fault}. A run is a folder such as runs/static.`);
  }
  if (manifest.format > RUN_FORMAT) {
    throw new InputError(`${folder} was written by a newer rulepf (${manifest.version}). Update rulepf to open it.`);
  }
  return manifest;
}

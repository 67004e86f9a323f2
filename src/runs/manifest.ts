import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../common/errors.ts";
import type { Recipe } from "../engine/cache.ts";
import type { Parameter } from "../models/model.ts";
import type { Publication } from "../report/publish.ts";
import type { Sample } from "../workflow/workflow.ts";
import type { Settings } from "./settings.ts";

export const RUN_FORMAT = 1;
export const MANIFEST_FILE = "manifest.json";
export const FINGERPRINTS_FILE = "fingerprints.json";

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
  /** What this command computed on. Cached tasks may come from another back end. */
  backend: string;
  device: string;
  /** `local`, `ssh`, `slurm`, or `ucloud` and the machine type. */
  target: string;
  /** For a cell of a sweep. Cells count from 1, and `grid` tells them from those of an edited sweep of that name. */
  sweep?: { name: string; values: Record<string, unknown>; grid: string; cell: number };
  /** The data files, relative to the run folder. */
  data: { file: string; sha256: string }[];
  participants: { source: Sample["source"]; count: number };
  settings: Settings;
  /** With the priors of this run, so that they can be drawn without the model. None for a comparison. */
  parameters: Omit<Parameter, "range" | "demo">[];
  /** As in checks.json. */
  checks: Publication["checks"];
  /** Equal for runs with the same settings, data and code. */
  result: string;
  tasks: TaskRecord[];
  /** The SHA-256 of every other file that rulepf wrote here. Any further file is the user's. */
  files: Record<string, string>;
}

export interface TaskRecord extends Recipe {
  status: "ran" | "cached";
  seconds: number;
}

/** Undefined if the folder holds no readable run. */
export function findManifest(folder: string): Manifest | undefined {
  try {
    const manifest = JSON.parse(readFileSync(join(folder, MANIFEST_FILE), "utf8"));
    return manifest?.format > RUN_FORMAT || (manifest?.format === RUN_FORMAT && manifest.settings)
      ? manifest
      : undefined;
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

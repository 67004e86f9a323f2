import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "devalue";
import { sha256 } from "../common/digest.ts";
import { InputError } from "../common/errors.ts";
import type { Files } from "../findings/findings.ts";
import type { Manifest } from "./manifest.ts";

const DESIGNS_FILE = "designs.json";

/** A run's `network/`: the method's own files and, under `task.order: observed`, the designs it was trained on. */
export function networkFiles(saved: Files, designs: unknown[] | undefined): Files {
  const files = { ...saved, ...(designs && { [DESIGNS_FILE]: stringify(designs) }) };
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [`network/${name}`, content]));
}

/** Reads the files of a run's `network/`, and refuses any that is not as it was written. */
export function networkReader(folder: string, manifest: Manifest): (name: string) => Buffer {
  const intact = (path: string, advice: string): Buffer => {
    const file = join(folder, path);
    const bytes = existsSync(file) ? readFileSync(file) : undefined;
    if (bytes && sha256(bytes) === manifest.files[path]) return bytes;
    throw new InputError(`${file} is missing or has been changed, so this network cannot be used. ${advice}`);
  };
  return (name) => {
    if (!Object.keys(manifest.files).some((path) => path.startsWith("network/"))) {
      throw new InputError(`${folder} holds no network, since its run trained none. Add --exact, or use another run.`);
    }
    // A network's outputs mean what they do only under the priors and the model that it was trained with.
    intact("spec.yaml", "Undo the edit and give new settings with --set, or run that spec to train on it.");
    return intact(`network/${name}`, "Run its spec again.");
  };
}

export function storedDesigns(folder: string, manifest: Manifest): unknown[] | undefined {
  if (!manifest.files[`network/${DESIGNS_FILE}`]) return undefined;
  return parse(networkReader(folder, manifest)(DESIGNS_FILE).toString());
}

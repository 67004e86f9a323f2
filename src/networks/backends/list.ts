import { notInThisVersion } from "../../common/errors.ts";
import { requirePackage } from "../tf.ts";
import type { Backend } from "./backend.ts";
import { tensorflow } from "./tensorflow.ts";
import { wasm } from "./wasm/wasm.ts";
import { webgpu } from "./webgpu.ts";

/** Among those that find a GPU, `auto` prefers the earlier. */
export const BACKENDS: Backend[] = [wasm, tensorflow, webgpu];

/** Where nothing has settled `auto`, it means the back end that is always there. */
export function backendNamed(name: string): Backend {
  if (name === "auto") return wasm;
  return BACKENDS.find((candidate) => candidate.name === name) ?? notInThisVersion(`back end named "${name}"`);
}

export function isInstalled({ packages }: Backend): boolean {
  try {
    return packages.every((name) => requirePackage.resolve(name));
  } catch {
    return false;
  }
}

import { requirePackage } from "../tf.ts";
import type { Backend } from "./backend.ts";
import { tensorflow } from "./tensorflow.ts";
import { wasm } from "./wasm/wasm.ts";
import { webgpu } from "./webgpu.ts";

/** Among those that find a GPU, `auto` prefers the earlier. */
export const BACKENDS: Backend[] = [wasm, tensorflow, webgpu];

/** Where nothing has settled `auto`, it means the back end that is always there. */
export function backendNamed(name: string): Backend {
  const backend = name === "auto" ? wasm : BACKENDS.find((candidate) => candidate.name === name);
  if (!backend) throw new Error(`This version of rulepf has no back end named "${name}".`);
  return backend;
}

export function isInstalled({ packages }: Backend): boolean {
  try {
    return packages.every((name) => requirePackage.resolve(name));
  } catch {
    return false;
  }
}

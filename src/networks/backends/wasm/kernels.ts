import { readFileSync } from "node:fs";
import { once } from "../../../common/lists.ts";

type Kernel = (...pointersAndSizes: number[]) => void;

/** The functions of assembly/networks/index.ts. */
export type Kernels = Record<
  | "attend"
  | "attendGradient"
  | "columnSums"
  | "gruStep"
  | "gruStepGradient"
  | "multiply"
  | "normalise"
  | "normaliseGradient"
  | "silu"
  | "siluGradient",
  Kernel
>;

const compiled = once(
  () => new WebAssembly.Module(readFileSync(new URL("../../../../dist/wasm/networks.wasm", import.meta.url))),
);

export function kernelsIn(memory: WebAssembly.Memory): Kernels {
  return new WebAssembly.Instance(compiled(), { env: { memory } }).exports as Kernels;
}

import { readFileSync } from "node:fs";
import { once } from "../../../common/lists.ts";

type Kernel = (...pointersAndSizes: number[]) => number;

/** The functions of assembly/networks/index.ts. Only `dot` returns anything. */
export type Kernels = Record<
  | "adam"
  | "attend"
  | "attendGradient"
  | "columnSums"
  | "combine"
  | "dot"
  | "gruStep"
  | "gruStepGradient"
  | "multiply"
  | "normalise"
  | "normaliseGradient"
  | "orthonormalise"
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

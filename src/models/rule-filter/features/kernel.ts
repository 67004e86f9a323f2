import { readFileSync } from "node:fs";
import { once } from "../../../common/lists.ts";

/** The parameters at which the likelihood is approximated. */
export type Anchor = readonly [eps: number, capacity: number, mu: number];

/** The same for an observer that follows one rule: its error rate, and its chances of giving the rule up. */
export type Leader = readonly [noise: number, ifRight: number, ifWrong: number];

/** Compiled from assembly/observers, where each function is described. */
export interface Kernel {
  memory: WebAssembly.Memory;
  freeMemory(): number;
  observe(
    areLeaders: number,
    anchors: number,
    trials: number,
    length: number,
    lists: number,
    prior: number,
    count: number,
    scores: number,
  ): void;
  scorePanel(levels: number, members: number, surprises: number, responses: number, length: number): number;
}

const compiled = once(
  () => new WebAssembly.Module(readFileSync(new URL("../../../../dist/wasm/observers.wasm", import.meta.url))),
);

const PAGE = 65536;

/** One with a memory of its own. */
export function startKernel(): Kernel {
  return new WebAssembly.Instance(compiled()).exports as unknown as Kernel;
}

/** Where the caller's own data may begin. */
export function firstFreeByte(kernel: Kernel): number {
  return 16 * Math.ceil(kernel.freeMemory() / 16);
}

/** The memory, grown to at least this many bytes. */
export function roomUpTo({ memory }: Kernel, bytes: number): ArrayBuffer {
  const lacking = bytes - memory.buffer.byteLength;
  if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE));
  return memory.buffer;
}

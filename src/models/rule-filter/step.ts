import { readFileSync } from "node:fs";
import { once } from "../../common/lists.ts";

/** Where a learner's state is in the module's memory. */
export type Address = number;

/** The trial step, compiled from assembly/rule-filter, where each function is described. */
export interface Step {
  memory: WebAssembly.Memory;
  create(size: number, eps: number, mu: number, resampleThreshold: number, seedA: number, seedB: number): Address;
  clone(learner: Address, seedA: number, seedB: number): Address;
  release(learner: Address): void;
  weightOf(learner: Address, slot: number): number;
  tagOf(learner: Address, slot: number): number;
  setRule(learner: Address, slot: number, tag: number, answers: number): void;

  predict(learner: Address, bit: number): number;
  reweigh(learner: Address, bit: number, feedback: number): void;
  resampleIfUneven(learner: Address): 0 | 1;
  chooseMutants(learner: Address): number;
  listAllAsMutants(learner: Address): void;
  mutant(index: number): number;

  roomForPatterns(count: number, bytes: number): Address;
  drawPatterns(learner: Address, nestedShare: number, longestFlat: number): void;
  learnPatterns(learner: Address, stimulus: number, feedback: number): void;
  renewPatterns(learner: Address): void;

  roomForWorths(patterns: number): Address;
  heldWorth(learner: Address): number;
  newWorth(learner: Address): number;
  plant(learner: Address, pattern: number): void;
  slotByWeight(learner: Address): number;
}

export const loadStep = once((): Step => {
  const code = readFileSync(new URL("../../../dist/wasm/rule-filter.wasm", import.meta.url));
  return new WebAssembly.Instance(new WebAssembly.Module(code)).exports as unknown as Step;
});

import { readFileSync } from "node:fs";
import { once } from "../../common/lists.ts";

/** Where a learner's state is in the module's memory. */
export type Address = number;

/** The trial step, compiled from assembly/rule-filter, where each function is described. */
export interface Step {
  memory: WebAssembly.Memory;
  create(size: number, links: number, extraBytes: number, eps: number, mu: number, resampleThreshold: number): Address;
  clone(learner: Address): Address;
  seed(learner: Address, high: number, low: number): void;
  release(learner: Address): void;
  weightOf(learner: Address, slot: number): number;
  tagOf(learner: Address, slot: number): number;
  slotByWeight(learner: Address): number;

  predict(learner: Address, bit: number): number;
  reweigh(learner: Address, bit: number, feedback: number): void;
  listAllAsMutants(learner: Address): void;
  forceMutant(learner: Address): number;
  mutantCount(): number;
  mutant(index: number): number;

  roomForPatterns(count: number, bytes: number): Address;
  drawPatterns(learner: Address, nestedShare: number, longestFlat: number): void;
  learnPatterns(learner: Address, stimulus: number, feedback: number): void;
  renewPatterns(learner: Address): void;
  setPattern(learner: Address, slot: number, pattern: number): void;

  chainBytes(links: number): number;
  roomForStimuli(count: number, features: number): Address;
  showStimulus(learner: Address, stimulus: number): number;
  renewChains(learner: Address): number;
  setLink(
    learner: Address,
    slot: number,
    at: number,
    feature: number,
    above: number,
    threshold: number,
    and: number,
  ): void;
  setEnd(learner: Address, slot: number, length: number, category: number): void;
  lengthOf(learner: Address, slot: number): number;
  categoryOf(learner: Address, slot: number): number;
  featureOf(learner: Address, slot: number, at: number): number;
  isAbove(learner: Address, slot: number, at: number): 0 | 1;
  isAnd(learner: Address, slot: number, at: number): 0 | 1;
  thresholdOf(learner: Address, slot: number, at: number): number;

  roomForConditions(features: number, bytes: number): Address;
  stockBytes(size: number, links: number): number;
  drawStock(learner: Address, nestedShare: number, longestFlat: number): void;
  tidyStock(learner: Address, trial: number, isVaried: number): void;
  learnFromTrial(learner: Address, trial: number, feedback: number): void;

  roomForWorths(patterns: number): Address;
  heldWorth(learner: Address): number;

  noiseOf(eps: number, size: number): number;
  driftOf(mu: number, size: number): number;
  overthrowOf(mu: number, size: number): number;

  scales: WebAssembly.Global;
  roomForSession(blocks: number, features: number, steps: number, rowBytes: number): Address;
  lookAhead(learner: Address, firstBlock: number): number;
}

export const loadStep = once((): Step => {
  const code = readFileSync(new URL("../../../dist/wasm/rule-filter.wasm", import.meta.url));
  return new WebAssembly.Instance(new WebAssembly.Module(code)).exports as unknown as Step;
});

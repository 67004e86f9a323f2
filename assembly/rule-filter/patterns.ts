// Under the `prior` kernel and with at most 32 stimuli, a rule is just its pattern of answers, and the tag its number.
import { Learner } from "./learner";
import { chooseMutants, mutant, resampleIfUneven, reweigh } from "./step";

/** Each pattern's answers (32 bits), then for each form of rule an alias table of (cut, alias) pairs. */
let table: usize = heap.alloc(0);
let patterns: u32 = 0;

/** Returns where the host must write the table. */
export function roomForPatterns(count: u32, bytes: usize): usize {
  patterns = count;
  table = heap.realloc(table, bytes);
  return table;
}

export function drawPatterns(learner: Learner, nestedShare: f64, longestFlat: u32): void {
  learner.nestedShare = nestedShare;
  learner.longestFlat = longestFlat;
  for (let slot = 0; slot < learner.size; slot++) learner.setRule(slot, fresh(learner));
}

export function learnPatterns(learner: Learner, stimulus: i32, feedback: i32): void {
  reweigh(learner, stimulus, feedback);
  renewPatterns(learner);
}

/**
 * A new rule keeps the old one's weight.
 * @inline
 */
export function renewPatterns(learner: Learner): void {
  resampleIfUneven(learner);
  for (let index = 0, count = chooseMutants(learner); index < count; index++) {
    learner.setRule(mutant(index), fresh(learner));
  }
}

export function setPattern(learner: Learner, slot: i32, pattern: u32): void {
  learner.setRule(slot, asRule(pattern));
}

/** @inline */
function asRule(pattern: u32): u64 {
  return (u64(pattern) << 32) | load<u32>(table + (pattern << 2));
}

/**
 * Half of the random bits choose the form, and half a pattern within it by Walker's alias method.
 * @inline
 */
function fresh(learner: Learner): u64 {
  const bits = learner.bits();
  const form = learner.formFrom(u32(bits), u32(bits));
  const scaled = (bits >> 32) * patterns;
  const column = u32(scaled >> 32);
  const cell = table + (patterns << 2) + ((form * patterns + column) << 3);
  return asRule(select(column, load<u32>(cell, 4), u32(scaled) < load<u32>(cell)));
}

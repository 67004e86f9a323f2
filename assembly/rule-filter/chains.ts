// Whole rules, for large tables of stimuli and for kernels that look inside a rule. The host draws them.
//
// A rule is a chain of conditions, A op (B op (C op …)). Its record holds each link's signed threshold (f64), then each
// link's code (a byte), then the number of links and the category. A short chain repeats its last link to fill the record.
// A slot's answers hold the slot's own number, above one bit for the answer, and so tell where a resampled rule came from.
import { Learner } from "./learner";
import { chooseMutants, predict, resampleIfUneven } from "./step";

/** A link's code is 2 · feature + (1 for "below"), plus this if OR joins it to the links after it. */
export const OR_BIT = 5;
const USUAL_LINKS = 3;

let table: usize = heap.alloc(0);
let features: u32 = 0;
/** One stimulus's features, each followed by its negative, so that every condition is a ">". */
const SIGNED = memory.data(8 << OR_BIT);
/** A rule shares its tag with its copies alone. */
let lastTag: u32 = 0;
let spare: usize = heap.alloc(0);
let spareBytes: usize = 0;

/** Returns where the host must write the stimuli's values. */
export function roomForStimuli(count: u32, featureCount: u32): usize {
  features = featureCount;
  table = heap.realloc(table, (count * featureCount) << 3);
  return table;
}

/** @inline */
export function chainBytes(links: u32): u32 {
  return (9 * links + 2 + 15) & ~15;
}

/** @inline */
function chainAt(learner: Learner, slot: i32): usize {
  return learner.extras + slot * chainBytes(learner.links);
}

/** Sets one link. `setEnd` completes the chain. */
export function setLink(
  learner: Learner,
  slot: i32,
  at: u32,
  feature: u32,
  above: bool,
  threshold: f64,
  and: bool,
): void {
  const chain = chainAt(learner, slot);
  store<f64>(chain + (at << 3), above ? threshold : -threshold);
  store<u8>(chain + (learner.links << 3) + at, (feature << 1) | u32(!above) | (u32(!and) << OR_BIT));
}

export function setEnd(learner: Learner, slot: i32, length: u32, category: u32): void {
  const chain = chainAt(learner, slot);
  const codes = chain + (learner.links << 3);
  for (let at = length; at < learner.links; at++) {
    store<f64>(chain + (at << 3), load<f64>(chain + ((length - 1) << 3)));
    store<u8>(codes + at, load<u8>(codes + length - 1));
  }
  store<u8>(codes + learner.links, length);
  store<u8>(codes + learner.links, category, 1);
  learner.setRule(slot, u64(++lastTag) << 32);
}

export function lengthOf(learner: Learner, slot: i32): u32 {
  return load<u8>(chainAt(learner, slot) + 9 * learner.links);
}

/** @inline */
export function categoryOf(learner: Learner, slot: i32): u32 {
  return load<u8>(chainAt(learner, slot) + 9 * learner.links, 1);
}

export function featureOf(learner: Learner, slot: i32, at: u32): u32 {
  return (codeOf(learner, slot, at) & ((1 << OR_BIT) - 1)) >> 1;
}

export function isAbove(learner: Learner, slot: i32, at: u32): bool {
  return !(codeOf(learner, slot, at) & 1);
}

export function isAnd(learner: Learner, slot: i32, at: u32): bool {
  return !(codeOf(learner, slot, at) >> OR_BIT);
}

export function thresholdOf(learner: Learner, slot: i32, at: u32): f64 {
  const signed = signedThresholdOf(learner, slot, at);
  return isAbove(learner, slot, at) ? signed : -signed;
}

/** @inline */
export function signedThresholdOf(learner: Learner, slot: i32, at: u32): f64 {
  return load<f64>(chainAt(learner, slot) + (at << 3));
}

/** @inline */
export function codeOf(learner: Learner, slot: i32, at: u32): u32 {
  return load<u8>(chainAt(learner, slot) + (learner.links << 3) + at);
}

/** Puts each rule's answer to the stimulus in bit 0, and returns the probability of response 1. */
export function showStimulus(learner: Learner, stimulus: u32): f64 {
  for (let feature: u32 = 0; feature < features; feature++) {
    const value = load<f64>(table + ((stimulus * features + feature) << 3));
    store<f64>(feature << 4, value, SIGNED);
    store<f64>(feature << 4, -value, SIGNED + 8);
  }
  // With a constant, the compiler unrolls the links.
  if (learner.links === USUAL_LINKS) answerAll(learner, USUAL_LINKS);
  else answerAll(learner, learner.links);
  return predict(learner, 0);
}

/**
 * In arithmetic, because a processor can predict none of these branches.
 * @inline
 */
function answerAll(learner: Learner, links: u32): void {
  const rules = learner.rules;
  const stride = chainBytes(learner.links);
  for (let slot = 0, size = learner.size, chain = learner.extras; slot < size; slot++, chain += stride) {
    const codes = chain + (links << 3);
    let holds: u32 = passes(chain, codes, links - 1);
    for (let at = links - 2; at > 1; at--) holds = joined(chain, codes, at, holds);
    holds = joined(chain, codes, 0, joined(chain, codes, 1, holds));
    store<u32>(rules + (slot << 3), (slot << 1) | (1 ^ holds ^ load<u8>(codes + links, 1)));
  }
}

/** @inline */
function joined(chain: usize, codes: usize, at: u32, rest: u32): u32 {
  return (passes(chain, codes, at) + rest + (u32(load<u8>(codes + at)) >> OR_BIT)) >> 1;
}

/** @inline */
function passes(chain: usize, codes: usize, at: u32): u32 {
  return u32(load<f64>((u32(load<u8>(codes + at)) & ((1 << OR_BIT) - 1)) << 3, SIGNED) > load<f64>(chain + (at << 3)));
}

/** Resamples if the weights are uneven, and returns how many rules must then mutate. A stimulus must have been shown. */
export function renewChains(learner: Learner): i32 {
  if (resampleIfUneven(learner)) followResampling(learner);
  return chooseMutants(learner);
}

function followResampling(learner: Learner): void {
  const stride = chainBytes(learner.links);
  const bytes = usize(learner.size) * stride;
  if (bytes > spareBytes) {
    spareBytes = bytes;
    spare = heap.realloc(spare, bytes);
  }
  memory.copy(spare, learner.extras, bytes);
  for (let slot = 0, size = learner.size, chain = learner.extras; slot < size; slot++, chain += stride) {
    const source = spare + (load<u32>(learner.rules + (slot << 3)) >> 1) * stride;
    for (let at: usize = 0; at < stride; at += 16) v128.store(chain + at, v128.load(source + at));
  }
}

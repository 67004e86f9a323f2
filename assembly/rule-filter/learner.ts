import { Stream } from "./random";

/**
 * One learner's state, in one block of memory: these fields, the weights, the rules, and what else is known of them.
 * A rule is 32 bits of answers under a 32-bit tag, by which the host knows it.
 */
@unmanaged
export class Learner extends Stream {
  size: i32;
  longestFlat: u32;
  nestedShare: f64;
  eps: f64;
  /** The mean of the exponential whose whole part is the number of rules passed over between two mutations. */
  meanGap: f64;
  resampleThreshold: f64;
  /** Weights are kept in proportion only: they sum to this. */
  total: f64;
  sumOfSquares: f64;
  /** How many rules are passed over before the next mutation, counting on through the coming trials. */
  gap: i64;
  /** How many conditions a rule has room for, and the bytes of `extras`. 0 if rules are only patterns. */
  links: u32;
  extraBytes: u32;

  @inline get weights(): usize {
    return changetype<usize>(this) + HEADER;
  }

  @inline get rules(): usize {
    return this.weights + listBytes(this.size);
  }

  @inline get extras(): usize {
    return this.rules + listBytes(this.size);
  }

  @inline weight(slot: i32): f64 {
    return load<f64>(this.weights + (slot << 3));
  }

  @inline tag(slot: i32): u32 {
    return load<u32>(this.rules + (slot << 3), 4);
  }

  @inline setRule(slot: i32, rule: u64): void {
    store<u64>(this.rules + (slot << 3), rule);
  }

  /** A form of rule, from random bits: 0 for nested, or else how many conditions a flat one has. */
  @inline formFrom(ifNested: u32, ofLength: u32): u32 {
    const isNested = f64(ifNested) < this.nestedShare * 4294967296.0;
    return select<u32>(0, 1 + (((ofLength & 0xffffff) * this.longestFlat) >> 24), isNested);
  }

  @inline drawGap(): i64 {
    return wholePart(this.meanGap * this.exponential());
  }

  @inline levelWeights(): void {
    const weights = this.weights;
    for (let slot = 0, size = this.size; slot < size; slot++) store<f64>(weights + (slot << 3), 1);
    this.total = this.sumOfSquares = f64(this.size);
  }
}

const HEADER: usize = 80;
/** A mean gap that stands for no mutation at all. */
const NEVER: f64 = 1e13;
/** Doubles from 2^52 to 2^53 are whole numbers, spelt out in their low bits. */
const WHOLE: f64 = 1.5 * 4503599627370496.0;

/**
 * Much faster than a conversion, which checks its range.
 * @inline
 */
export function wholePart(value: f64): i64 {
  return reinterpret<i64>(floor(value) + WHOLE) - reinterpret<i64>(WHOLE);
}

/**
 * Lists are padded with zeros to a multiple of four slots, which is what one round of a SIMD loop takes.
 * @inline
 */
export function listBytes(size: i32): usize {
  return usize((size + 3) & ~3) << 3;
}

/** Room for a list of the largest learner so far. */
export let scratch: usize = heap.alloc(0);
let scratchSlots = 0;

export function create(size: i32, links: u32, extraBytes: u32, eps: f64, mu: f64, resampleThreshold: f64): Learner {
  if (size > scratchSlots) {
    scratchSlots = size;
    scratch = heap.realloc(scratch, listBytes(size));
  }
  const learner = changetype<Learner>(heap.alloc(HEADER + 2 * listBytes(size) + extraBytes));
  learner.size = size;
  learner.links = links;
  learner.extraBytes = extraBytes;
  learner.eps = eps;
  learner.meanGap = min(NEVER, 1 / abs(Math.log1p(-mu)));
  learner.resampleThreshold = resampleThreshold;
  for (let at = usize(size) << 3; at < listBytes(size); at += 8) store<f64>(learner.weights + at, 0);
  learner.levelWeights();
  return learner;
}

export function clone(original: Learner): Learner {
  const bytes = original.extras + original.extraBytes - changetype<usize>(original);
  const copy = heap.alloc(bytes);
  memory.copy(copy, changetype<usize>(original), bytes);
  return changetype<Learner>(copy);
}

export function release(learner: Learner): void {
  heap.free(changetype<usize>(learner));
}

/** The wait for a mutation has no memory, so a copy may draw its own. */
export function seed(learner: Learner, high: u32, low: u32): void {
  learner.counter = (u64(high) << 32) | u64(low);
  learner.gap = learner.drawGap();
}

export function weightOf(learner: Learner, slot: i32): f64 {
  return learner.weight(slot) / learner.total;
}

export function tagOf(learner: Learner, slot: i32): u32 {
  return learner.tag(slot);
}

export function slotByWeight(learner: Learner): i32 {
  let left = learner.uniform() * learner.total;
  let slot = 0;
  while (slot < learner.size - 1 && left >= learner.weight(slot)) left -= learner.weight(slot++);
  return slot;
}

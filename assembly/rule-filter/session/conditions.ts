// Every condition, by what it says to one session. All that matters of a threshold is the gap between stimuli that it lies in.
//
// A condition is the number (2 · feature + above) · GAPS + gap. A place in a feature's range counts from 0 to WHOLE_RANGE.

const GAP_BITS = 11;
const GAPS: u32 = 1 << GAP_BITS;
export const WHOLE_RANGE: u32 = 1 << 31;

export let features: u32 = 0;
/** For each feature, where each gap starts. The entry after the last gap is WHOLE_RANGE. */
let edges: usize = heap.alloc(0);
/** For each feature, the gap at each of GAPS evenly spaced places. */
let signposts: usize = 0;
/** For each 64 trials, each condition's answers to them. */
let answers: usize = 0;

/** Returns where the host must write those three tables, one after another. */
export function roomForConditions(featureCount: u32, bytes: usize): usize {
  features = featureCount;
  edges = heap.realloc(edges, bytes);
  signposts = edges + 4 * features * GAPS;
  answers = signposts + 4 * features * GAPS;
  return edges;
}

/** @inline */
export function answersIn(word: u32): usize {
  return answers + ((word * features) << (GAP_BITS + 4));
}

/** @inline */
export function featureIn(condition: u32): u32 {
  return condition >> (GAP_BITS + 1);
}

/**
 * Where the condition's gap starts. That of `condition + 1` is where it ends.
 * @inline
 */
export function edgeOf(condition: u32): u32 {
  return load<u32>(edges + ((featureIn(condition) * GAPS + (condition & (GAPS - 1))) << 2));
}

/**
 * The condition of the same feature and direction, with its threshold at this place.
 * @inline
 */
export function movedTo(condition: u32, place: u32): u32 {
  const signpost = featureIn(condition) * GAPS + (place >> (31 - GAP_BITS));
  let moved = (condition & ~(GAPS - 1)) + load<u32>(signposts + (signpost << 2));
  while (edgeOf(moved + 1) <= place) moved++;
  return moved;
}

/**
 * On any feature, from 64 random bits.
 * @inline
 */
export function freshCondition(bits: u64): u32 {
  const side = u32((u64(u32(bits)) * 2 * features) >> 32);
  return movedTo(side * GAPS, u32(bits >> 33));
}

// A panel is some simulated learners who all sat one session. A person is scored as if they were one of them, and now and
// then another: the forward algorithm over the members, a stretch of trials at a time.

import { plus, splat, times } from "./vector";

/** Members whose levels on one trial fill a vector, at four bits each. */
const TEAM = 32;
/** Trials in a stretch. Their surprises must add up to under 2^7 bits, to stay within an f32. */
const STRETCH = 20;
/** The chance of staying with the same member for the next stretch. */
const STAY: f32 = 0.5;
/** Surprises count in 2^−5 bits. */
const FRACTION_BITS = 5;

const weights = memory.data(4 * 256, 16);

/**
 * log(probability of the responses / that of guessing them).
 * `levels` has, team by team, a vector for each trial. `surprises` has three vectors, which give −log₂ of the chance of
 * no response, of 0 and of 1 at each level. `responses` has a byte for each trial, which is the offset of one of them.
 */
export function scorePanel(levels: usize, members: i32, surprises: usize, responses: usize, length: i32): f64 {
  memory.fill(weights, 0, 4 * members);
  let score: f64 = 0;
  let kept = splat(0);
  let fresh = splat(1 / f32(members));
  for (let first = 0; first < length; first += STRETCH) {
    const end = min(length, first + STRETCH);
    let total = splat(0);
    for (let member = 0; member < members; member += TEAM) {
      const team = levels + 16 * (member / TEAM) * length;
      let a = i16x8.splat(0);
      let b = a;
      let c = a;
      let d = a;
      for (let trial = first; trial < end; trial++) {
        const table = v128.load(surprises + load<u8>(responses + trial));
        const both = v128.load(team + 16 * trial);
        const low = i8x16.swizzle(table, v128.and(both, i8x16.splat(15)));
        const high = i8x16.swizzle(table, v128.and(i16x8.shr_u(both, 4), i8x16.splat(15)));
        a = i16x8.add(a, i16x8.extend_low_i8x16_u(low));
        b = i16x8.add(b, i16x8.extend_high_i8x16_u(low));
        c = i16x8.add(c, i16x8.extend_low_i8x16_u(high));
        d = i16x8.add(d, i16x8.extend_high_i8x16_u(high));
      }
      const at = weights + 4 * member;
      total = plus(total, plus(weighEight(at, a, kept, fresh), weighEight(at + 32, b, kept, fresh)));
      total = plus(total, plus(weighEight(at + 64, c, kept, fresh), weighEight(at + 96, d, kept, fresh)));
    }
    const chance = sumOfLanes(total);
    score += Math.log(chance);
    kept = splat(STAY / chance);
    fresh = splat((1 - STAY) / f32(members));
  }
  for (let trial = 0; trial < length; trial++) if (load<u8>(responses + trial)) score += Math.LN2;
  return score;
}

/** @inline */
function weighEight(at: usize, surprises: v128, kept: v128, fresh: v128): v128 {
  const low = times(plus(times(v128.load(at), kept), fresh), chanceOf(i32x4.extend_low_i16x8_u(surprises)));
  const high = times(plus(times(v128.load(at, 16), kept), fresh), chanceOf(i32x4.extend_high_i16x8_u(surprises)));
  v128.store(at, low);
  v128.store(at, high, 16);
  return plus(low, high);
}

/**
 * 2^−bits to within 4%, by subtracting from the exponent of an f32 that is a little under 1.
 * @inline
 */
function chanceOf(surprises: v128): v128 {
  return i32x4.sub(splat(0.9715), i32x4.shl(surprises, 23 - FRACTION_BITS));
}

/** @inline */
function sumOfLanes(four: v128): f32 {
  return (
    f32x4.extract_lane(four, 0) +
    f32x4.extract_lane(four, 1) +
    f32x4.extract_lane(four, 2) +
    f32x4.extract_lane(four, 3)
  );
}

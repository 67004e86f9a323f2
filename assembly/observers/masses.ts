// The weight that each of sixteen observers puts on each answer pattern, summed and updated by the patterns' answers.
// A pattern may stand for a cluster of rules, which is split on the stimuli that they disagree about.

import { plus, splat, times } from "./vector";

/** Bytes for one number per observer. */
export const ROW = 64;
/** An entry of a list has a pattern in its low byte, and in its high byte how many of this many parts of it say 1. */
const PARTS: f32 = 255;

export const massOfOnes = memory.data(64, 16);
export const massOfZeros = memory.data(64, 16);
/** For each pattern, its weight over the share that is renewed on a trial, so that renewal adds the prior as it is. */
export const weights = memory.data(64 * 256, 16);

export function addUp(first: usize, end: usize, into: usize): void {
  let a = splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let at = first; at < end; at += 2) {
    const row = weights + u32(load<u8>(at)) * ROW;
    a = plus(a, v128.load(row));
    b = plus(b, v128.load(row, 16));
    c = plus(c, v128.load(row, 32));
    d = plus(d, v128.load(row, 48));
  }
  v128.store(into, a);
  v128.store(into, b, 16);
  v128.store(into, c, 32);
  v128.store(into, d, 48);
}

export function update(first: usize, end: usize, factors: usize, prior: usize, fresh: f32): void {
  const a = v128.load(factors);
  const b = v128.load(factors, 16);
  const c = v128.load(factors, 32);
  const d = v128.load(factors, 48);
  const share = splat(fresh);
  for (let at = first; at < end; at += 2) {
    const pattern = u32(load<u8>(at));
    const row = weights + pattern * ROW;
    const added = times(share, v128.load32_splat(prior + 4 * pattern));
    v128.store(row, plus(times(v128.load(row), a), added));
    v128.store(row, plus(times(v128.load(row, 16), b), added), 16);
    v128.store(row, plus(times(v128.load(row, 32), c), added), 32);
    v128.store(row, plus(times(v128.load(row, 48), d), added), 48);
  }
}

/** For each number of parts, their share. */
const SHARES = memory.data(4 * 256);
for (let parts = 0; parts < 256; parts++) store<f32>(SHARES + 4 * parts, f32(parts) / PARTS);

/** Two vectors at a time, which is what the registers hold. */
export function addUpSplit(first: usize, end: usize): void {
  for (let lane = 0; lane < ROW; lane += 32) {
    let onesA = splat(0);
    let onesB = onesA;
    let allA = onesA;
    let allB = onesA;
    for (let at = first; at < end; at += 2) {
      const row = weights + lane + u32(load<u8>(at)) * ROW;
      const share = v128.load32_splat(4 * u32(load<u8>(at, 1)), SHARES);
      const a = v128.load(row);
      const b = v128.load(row, 16);
      allA = plus(allA, a);
      allB = plus(allB, b);
      onesA = plus(onesA, times(a, share));
      onesB = plus(onesB, times(b, share));
    }
    addTo(massOfOnes + lane, onesA, onesB);
    addTo(massOfZeros + lane, f32x4.sub(allA, onesA), f32x4.sub(allB, onesB));
  }
}

/** @inline */
function addTo(at: usize, a: v128, b: v128): void {
  v128.store(at, plus(v128.load(at), a));
  v128.store(at, plus(v128.load(at, 16), b), 16);
}

export function updateSplit(first: usize, end: usize, prior: usize, fresh: f32): void {
  for (let lane = 0; lane < ROW; lane += 32) {
    const baseA = v128.load(massOfZeros + lane);
    const baseB = v128.load(massOfZeros + lane, 16);
    const slopeA = f32x4.sub(v128.load(massOfOnes + lane), baseA);
    const slopeB = f32x4.sub(v128.load(massOfOnes + lane, 16), baseB);
    for (let at = first; at < end; at += 2) {
      const pattern = u32(load<u8>(at));
      const row = weights + lane + pattern * ROW;
      const share = v128.load32_splat(4 * u32(load<u8>(at, 1)), SHARES);
      const added = times(splat(fresh), v128.load32_splat(prior + 4 * pattern));
      v128.store(row, plus(times(v128.load(row), plus(baseA, times(slopeA, share))), added));
      v128.store(row, plus(times(v128.load(row, 16), plus(baseB, times(slopeB, share))), added), 16);
    }
  }
}

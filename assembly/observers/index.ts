// Sixteen observers, four to a vector, each an approximate likelihood of the rule filter at one (eps, N, mu).
//
// An observer tracks m, the weight that it expects the learner to put on each answer pattern, and rho, the chance
// that two rules drawn by weight are copies of one rule. It treats the weights as Dirichlet with that mean and spread.
// At rho = 1 (one rule) this is the exact forward algorithm, and at rho = 0 it is a learner of unlimited capacity.
// A pattern may stand for a cluster of rules, which is split on the stimuli that they disagree about.

import { log, mix, over, plus, splat, times } from "./vector";

export { scorePanel } from "./panel";

/** Bytes for one number per observer. */
const ROW = 64;

// The constants of this closure were fitted by maximum likelihood to simulated learners, on whom an observer at
// the true parameters then loses about 0.3 nats in 64 trials against the exact likelihood.
/** Feedback moves the weights less than a Dirichlet would have it: the odds of rho count 1 / 0.25 times. */
const FEEDBACK_PULL: f32 = 0.25;
/** How fast copies multiply when feedback splits the rules, and from resampling alone. */
const SELECTION: f32 = 0.3;
const RESAMPLING: f32 = 0.1;

/** The anchors are five rows. These are where each starts. */
const EPS = 0;
const MU = 64;
/** rho at the start: 1 / N. */
const FIRST_RHO = 128;
/** What mutation pulls rho towards, and the share of the distance that is left after a trial. */
const RESTING_RHO = 192;
const RHO_KEPT = 256;

/** An entry of a list has a pattern in its low byte, and in its high byte how many of this many parts of it say 1. */
const PARTS: f32 = 255;

const rho = memory.data(64, 16);
const massOfOnes = memory.data(64, 16);
const massOfZeros = memory.data(64, 16);
/** m / mu for each pattern, so that mutation adds the prior as it is. */
const weights = memory.data(64 * 256, 16);

/** The caller lays out its own data from here on. */
export function freeMemory(): usize {
  return __heap_base;
}

/**
 * Adds each observer's log(probability of the response / ½) to the row of `scores` for that trial's segment.
 * A trial is four i32: stimulus, response, feedback (−1 if absent) and segment. A stimulus's row of `lists` is
 * `count` + 2 u16: how many patterns say 1 and how many say 0, and then those two lists and that of the split patterns.
 */
export function observe(
  anchors: usize,
  trials: usize,
  length: i32,
  lists: usize,
  prior: usize,
  count: i32,
  scores: usize,
): void {
  for (let lane = 0; lane < ROW; lane += 16) {
    v128.store(rho + lane, v128.load(anchors + lane, FIRST_RHO));
    const scale = over(splat(1), v128.load(anchors + lane, MU));
    for (let pattern = 0; pattern < count; pattern++) {
      v128.store(weights + pattern * ROW + lane, times(scale, v128.load32_splat(prior + 4 * pattern)));
    }
  }
  for (let trial = trials; trial < trials + 16 * length; trial += 16) {
    const row = lists + load<i32>(trial) * 2 * (count + 2);
    const ones = row + 4;
    const zeros = ones + 2 * load<u16>(row);
    const split = zeros + 2 * load<u16>(row, 2);
    const end = ones + 2 * count;
    const feedback = load<i32>(trial, 8);
    addUp(ones, zeros, massOfOnes);
    addUp(zeros, split, massOfZeros);
    if (split < end) addUpSplit(split, end);
    for (let lane = 0; lane < ROW; lane += 16) {
      weigh(anchors, lane, load<i32>(trial, 4), feedback, scores + load<i32>(trial, 12) * ROW + lane);
    }
    // Without feedback nothing mutates.
    const fresh: f32 = feedback < 0 ? 0 : 1;
    update(ones, zeros, massOfOnes, prior, fresh);
    update(zeros, split, massOfZeros, prior, fresh);
    if (split < end) updateSplit(split, end, prior, fresh);
  }
}

/** Scores the response, and replaces the two masses by what their patterns' weights are to be multiplied by. */
function weigh(anchors: usize, lane: i32, response: i32, feedback: i32, score: usize): void {
  const error = v128.load(anchors + lane, EPS);
  const mu = v128.load(anchors + lane, MU);
  const hit = f32x4.sub(splat(1), error);
  const copies = v128.load(rho + lane);
  const perMass = over(splat(1), plus(v128.load(massOfOnes + lane), v128.load(massOfZeros + lane)));
  let ones = times(v128.load(massOfOnes + lane), perMass);
  let zeros = times(v128.load(massOfZeros + lane), perMass);
  let factor1 = over(perMass, mu);
  let factor0 = factor1;

  if (response >= 0) {
    // m ← m · (rho · L + (1 − rho) · mean L) / mean L
    const like1 = response ? hit : error;
    const like0 = response ? error : hit;
    const chance = plus(times(ones, like1), times(zeros, like0));
    v128.store(score, plus(v128.load(score), log(plus(chance, chance))));
    const perChance = over(splat(1), chance);
    const gain1 = mix(splat(1), times(like1, perChance), copies);
    const gain0 = mix(splat(1), times(like0, perChance), copies);
    ones = times(ones, gain1);
    zeros = times(zeros, gain0);
    factor1 = times(factor1, gain1);
    factor0 = times(factor0, gain0);
  }

  if (feedback >= 0) {
    // m ∝ m · F / (r · F + (1 − r) · mean F): a rule gains only against rules that are not its own copies.
    const fit1 = feedback ? hit : error;
    const fit0 = feedback ? error : hit;
    const meanFit = plus(times(ones, fit1), times(zeros, fit0));
    const inertia = over(copies, mix(splat(FEEDBACK_PULL), splat(1), copies));
    const gain1 = times(fit1, mix(meanFit, fit0, inertia));
    const gain0 = times(fit0, mix(meanFit, fit1, inertia));
    const survival = over(f32x4.sub(splat(1), mu), plus(times(ones, gain1), times(zeros, gain0)));
    factor1 = times(factor1, times(gain1, survival));
    factor0 = times(factor0, times(gain0, survival));

    const resting = v128.load(anchors + lane, RESTING_RHO);
    const contrast = times(f32x4.sub(hit, error), f32x4.sub(hit, error));
    const spread = over(times(ones, zeros), times(meanFit, meanFit));
    const selected = times(spread, plus(resting, times(splat(SELECTION), copies)));
    const growth = times(contrast, plus(selected, times(splat(RESAMPLING), resting)));
    const grown = over(plus(copies, growth), plus(splat(1), growth));
    v128.store(rho + lane, mix(resting, grown, v128.load(anchors + lane, RHO_KEPT)));
  }
  v128.store(massOfOnes + lane, factor1);
  v128.store(massOfZeros + lane, factor0);
}

function addUp(first: usize, end: usize, into: usize): void {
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

function update(first: usize, end: usize, factors: usize, prior: usize, fresh: f32): void {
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
function addUpSplit(first: usize, end: usize): void {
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

function updateSplit(first: usize, end: usize, prior: usize, fresh: f32): void {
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

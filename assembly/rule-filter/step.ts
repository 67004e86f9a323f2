// The rule filter's trial step. It is the only one: the simulator, SMC and the forward studies all run it.
import { Learner, listBytes, scratch, slotByWeight, wholePart } from "./learner";

const SMALLEST: f64 = 1e-9;
/** Keeps rounding from deciding whether equal weights are resampled at a threshold of 1. */
const JUST_UNDER_ONE: f64 = 1 - 1e-12;

/** The probability of response 1. `bit` is where the rules keep their answer to this stimulus. */
export function predict(learner: Learner, bit: i32): f64 {
  const weights = learner.weights;
  const rules = learner.rules;
  const one = i64x2.splat(i64(1) << bit);
  let votes = f64x2.splat(0);
  for (let at: usize = 0, end = listBytes(learner.size); at < end; at += 32) {
    const first = v128.and(v128.load(weights + at), sayOne(v128.load(rules + at), one));
    const second = v128.and(v128.load(weights + at, 16), sayOne(v128.load(rules + at, 16), one));
    votes = f64x2.add(votes, f64x2.add(first, second));
  }
  const probability = learner.eps + ((1 - 2 * learner.eps) * across(votes)) / learner.total;
  if (probability < SMALLEST) return SMALLEST;
  return probability > 1 - SMALLEST ? 1 - SMALLEST : probability;
}

/** @inline */
export function reweigh(learner: Learner, bit: i32, feedback: i32): void {
  const weights = learner.weights;
  const rules = learner.rules;
  const one = i64x2.splat(i64(1) << bit);
  const wanted = i64x2.splat(i64(feedback) << bit);
  const scale = 1 / learner.total;
  const ifRight = f64x2.splat((1 - learner.eps) * scale);
  const ifWrong = f64x2.splat(learner.eps * scale);
  let totals = f64x2.splat(0);
  let squares = totals;
  for (let at: usize = 0, end = listBytes(learner.size); at < end; at += 32) {
    const firstRight = i64x2.eq(v128.and(v128.load(rules + at), one), wanted);
    const secondRight = i64x2.eq(v128.and(v128.load(rules + at, 16), one), wanted);
    const first = f64x2.mul(v128.load(weights + at), v128.bitselect(ifRight, ifWrong, firstRight));
    const second = f64x2.mul(v128.load(weights + at, 16), v128.bitselect(ifRight, ifWrong, secondRight));
    v128.store(weights + at, first);
    v128.store(weights + at, second, 16);
    totals = f64x2.add(totals, f64x2.add(first, second));
    squares = f64x2.add(squares, f64x2.add(f64x2.mul(first, first), f64x2.mul(second, second)));
  }
  learner.total = across(totals);
  learner.sumOfSquares = across(squares);
  if (learner.total <= SMALLEST) learner.levelWeights();
}

/**
 * Multinomial by the theory: a scheme with less variance would be another learner. Returns whether it resampled.
 * @inline
 */
export function resampleIfUneven(learner: Learner): bool {
  const size = learner.size;
  const least = JUST_UNDER_ONE * learner.resampleThreshold * f64(size);
  if (learner.total * learner.total >= least * learner.sumOfSquares) return false;
  resample(learner);
  return true;
}

function resample(learner: Learner): void {
  const size = learner.size;
  const weights = learner.weights;
  const rules = learner.rules;
  const old = scratch;
  // Running totals as whole numbers take the weights' place, so that the bisection needs no branch.
  const scale = 4294967296.0 / learner.total;
  let reached: i64 = 0;
  for (let at: usize = 0, end = usize(size) << 3; at < end; at += 8) {
    store<u64>(old + at, load<u64>(rules + at));
    const weight = load<f64>(weights + at);
    store<i64>(weights + at, reached);
    reached += wholePart(weight * scale);
  }
  for (let at: usize = 0, end = usize(size) << 3; at < end; at += 16) {
    const bits = learner.bits();
    const firstTarget = bits >> 32;
    const secondTarget = bits & 0xffffffff;
    let first = weights;
    let second = weights;
    for (let span = size; span > 1; span -= span >> 1) {
      const step = usize(span >> 1) << 3;
      first = select(first + step, first, load<u64>(first + step) <= firstTarget);
      second = select(second + step, second, load<u64>(second + step) <= secondTarget);
    }
    store<u64>(rules + at, load<u64>(first - weights + old));
    store<u64>(rules + at, load<u64>(second - weights + old), 8);
  }
  learner.levelWeights();
}

/** The slots that mutate on this trial are listed in `scratch`. */
let mutants = 0;

/**
 * Leaps from one mutating rule to the next, rather than toss a coin for each. Returns how many there are.
 * @inline
 */
export function chooseMutants(learner: Learner): i32 {
  const size = i64(learner.size);
  let count = 0;
  let slot = learner.gap;
  for (; slot < size; slot += 1 + learner.drawGap()) store<i32>(scratch + (count++ << 2), i32(slot));
  learner.gap = slot - size;
  mutants = count;
  return count;
}

export function mutantCount(): i32 {
  return mutants;
}

/** Makes one rule, chosen by weight, count as having just mutated. Returns its slot, for the host to fill. */
export function forceMutant(learner: Learner): i32 {
  const slot = slotByWeight(learner);
  for (let index = 0; index < mutants; index++) if (mutant(index) === slot) return slot;
  listMutant(slot);
  return slot;
}

function listMutant(slot: i32): void {
  store<i32>(scratch + (mutants++ << 2), slot);
}

/** A new learner's rules are all fresh. */
export function listAllAsMutants(learner: Learner): void {
  for (mutants = 0; mutants < learner.size; ) listMutant(mutants);
}

/** @inline */
export function mutant(index: i32): i32 {
  return load<i32>(scratch + (index << 2));
}

/** @inline */
function sayOne(rules: v128, one: v128): v128 {
  return i64x2.eq(v128.and(rules, one), one);
}

/** @inline */
function across(lanes: v128): f64 {
  return f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
}

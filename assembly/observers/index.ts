// Observers are approximate likelihoods of the rule filter. They go sixteen at a time, four to a vector.

import { startCrowds, weighCrowds } from "./crowd";
import { FAVOUR, weighLeaders } from "./leader";
import { addUp, addUpSplit, massOfOnes, massOfZeros, ROW, update, updateSplit, weights } from "./masses";

export { scorePanel } from "./panel";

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
  areLeaders: bool,
  anchors: usize,
  trials: usize,
  length: i32,
  lists: usize,
  prior: usize,
  count: i32,
  scores: usize,
): void {
  startCrowds(anchors);
  for (let lane = 0; lane < ROW; lane += 16) {
    for (let pattern = 0; pattern < count; pattern++) {
      v128.store(weights + pattern * ROW + lane, v128.load32_splat(prior + 4 * pattern));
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
      const score = scores + load<i32>(trial, 12) * ROW + lane;
      if (areLeaders) weighLeaders(anchors, lane, load<i32>(trial, 4), feedback, score);
      else weighCrowds(anchors, lane, load<i32>(trial, 4), feedback, score);
    }
    // Without feedback nothing mutates.
    const fresh: f32 = feedback < 0 ? 0 : 1;
    const lean: f32 = areLeaders ? (feedback ? FAVOUR : -FAVOUR) : 0;
    update(ones, zeros, massOfOnes, prior, fresh * (1 + lean));
    update(zeros, split, massOfZeros, prior, fresh * (1 - lean));
    if (split < end) updateSplit(split, end, prior, fresh);
  }
}

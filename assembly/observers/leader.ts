// An observer that follows one rule at a time, until it is overthrown by a fresh one: a hidden Markov model.
// A learner with few mutations is often so, for resampling leaves it with copies of one rule. Crowds smooth that over.

import { massOfOnes, massOfZeros } from "./masses";
import { log, over, plus, splat, times } from "./vector";

/** The anchors' rows: the error rate, and the chance of being overthrown after a right answer and after a wrong one. */
const NOISE = 0;
const IF_RIGHT = 64;
const IF_WRONG = 128;
/** A fresh rule that was right is 1 + this times as likely to take over as the prior has it, and a wrong one 1 − this. */
export const FAVOUR: f32 = 0.6;

/** Scores the response, and replaces the two masses by what their patterns' weights are to be multiplied by. */
export function weighLeaders(anchors: usize, lane: i32, response: i32, feedback: i32, score: usize): void {
  const one = splat(1);
  const error = response < 0 ? splat(0.5) : v128.load(anchors + lane, NOISE);
  const like1 = response ? f32x4.sub(one, error) : error;
  const like0 = f32x4.sub(one, like1);
  const ones = times(v128.load(massOfOnes + lane), like1);
  const zeros = times(v128.load(massOfZeros + lane), like0);
  const joint = plus(ones, zeros);
  if (response >= 0) {
    const chance = over(joint, plus(v128.load(massOfOnes + lane), v128.load(massOfZeros + lane)));
    v128.store(score, plus(v128.load(score), log(plus(chance, chance))));
  }

  const lost1 = feedback < 0 ? splat(0) : v128.load(anchors + lane + (feedback ? IF_RIGHT : IF_WRONG));
  const lost0 = feedback < 0 ? splat(0) : v128.load(anchors + lane + (feedback ? IF_WRONG : IF_RIGHT));
  const scale = over(one, feedback < 0 ? joint : plus(times(ones, lost1), times(zeros, lost0)));
  v128.store(massOfOnes + lane, times(scale, times(like1, f32x4.sub(one, lost1))));
  v128.store(massOfZeros + lane, times(scale, times(like0, f32x4.sub(one, lost0))));
}

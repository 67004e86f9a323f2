// An observer that approximates the rule filter at one (eps, N, mu).
//
// It tracks m, the weight that it expects the learner to put on each answer pattern, and rho, the chance
// that two rules drawn by weight are copies of one rule. It treats the weights as Dirichlet with that mean and spread.
// At rho = 1 (one rule) this is the exact forward algorithm, and at rho = 0 it is a learner of unlimited capacity.

import { massOfOnes, massOfZeros } from "./masses";
import { log, mix, over, plus, splat, times } from "./vector";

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

const rho = memory.data(64, 16);

export function startCrowds(anchors: usize): void {
  memory.copy(rho, anchors + FIRST_RHO, 64);
}

/** Scores the response, and replaces the two masses by what their patterns' weights are to be multiplied by. */
export function weighCrowds(anchors: usize, lane: i32, response: i32, feedback: i32, score: usize): void {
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

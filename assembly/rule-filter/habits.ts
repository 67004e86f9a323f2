// A rough stand-in for a learner: one rule leads, with some noise, until it is overthrown by a fresh one.
// The constants were chosen to minimise the variance of SMC's evidence. A guess that is too sure does the most harm.

/** What is left out, such as the votes of the other rules, is made up for by moving eps towards ½. */
export function noiseOf(eps: f32, size: f32): f32 {
  const blur: f32 = 0.05 + (0.3 * (size - 1)) / (size + 9);
  return blur / 2 + (1 - blur) * min(eps, 1 - eps);
}

/** The chance on any trial that the rule is overthrown. */
export function driftOf(mu: f32, size: f32): f32 {
  return (2 * min<f32>(mu, 0.5)) / sqrt(size);
}

/** The further chance when it was wrong. */
export function overthrowOf(mu: f32, size: f32): f32 {
  return min<f32>(0.4, 1.5 * mu * (sqrt(size) - 1));
}

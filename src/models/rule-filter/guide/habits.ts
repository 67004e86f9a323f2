import { clamp } from "../../../stats/special.ts";
import type { FilterValues } from "../filter.ts";
import { loadStep } from "../step.ts";

/**
 * A rough stand-in for the filter: a hidden Markov model in which one rule leads, and is now and then replaced from the
 * prior. It bears on how fast SMC converges, never on what it converges to.
 */
export interface Habits {
  noise: number;
  switchIfRight: number;
  switchIfWrong: number;
}

/** Rounded, so that similar learners can share a guide. */
export function habitsOf({ eps, n_particles, mu }: FilterValues): Habits {
  const step = loadStep();
  const drift = step.driftOf(mu, n_particles);
  return {
    noise: toPowerOf(1.3, step.noiseOf(eps, n_particles)),
    switchIfRight: toPowerOf(2.7, drift),
    switchIfWrong: toPowerOf(2, drift + step.overthrowOf(mu, n_particles)),
  };
}

/** The nearest of 0.45, 0.45 / base, 0.45 / base², … */
function toPowerOf(base: number, chance: number): number {
  return 0.45 * base ** Math.round(Math.log(clamp(chance, 0.002, 0.45) / 0.45) / Math.log(base));
}

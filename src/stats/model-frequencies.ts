import { times } from "../common/lists.ts";
import { mean, sum } from "./describe.ts";
import type { Random } from "./random.ts";
import { systematicResample } from "./resample.ts";
import { logistic, logSumExp } from "./special.ts";

/** How common each model is in the population that the participants came from. */
export interface ModelFrequencies {
  /** Posterior draws of each model's frequency. */
  draws: Float64Array[];
  /** For each model, the probability that it is the most common, given that frequencies differ. */
  exceedance: number[];
  /** The Bayesian omnibus risk: the probability that all models are equally common, from even odds. */
  omnibusRisk: number;
  /** `exceedance`, allowing for that risk. */
  protectedExceedance: number[];
}

/**
 * Random-effects model selection: each person follows one model, drawn with frequencies that have a flat Dirichlet
 * prior. `logEvidences` has a row for each person. The usual variational solution is too sure of itself when people's
 * evidence is weak, so this one is sampled: each particle assigns people to models in turn, as a Pólya urn would.
 */
export function modelFrequencies(
  logEvidences: readonly number[][],
  particles: number,
  random: Random,
): ModelFrequencies {
  const models = logEvidences[0].length;
  // At model · particles + particle, 1 + the people assigned to that model: the frequencies' Dirichlet.
  let urns = new Float64Array(particles * models).fill(1);
  let next = new Float64Array(urns.length);
  const weights = new Float64Array(urns.length);
  let logOddsOfDifference = 0;

  for (const [person, row] of logEvidences.entries()) {
    const total = logSumExp(row);
    const shares = row.map((logEvidence) => Math.exp(logEvidence - total));
    for (let k = 0; k < models; k++) {
      for (let at = k * particles; at < (k + 1) * particles; at++) weights[at] = urns[at] * shares[k];
    }
    // This person's predictive probability under the urns, over the same under equal frequencies.
    logOddsOfDifference += Math.log(sum(weights) / particles / (models + person) / mean(shares));
    const chosen = systematicResample(weights, particles, random);
    for (let particle = 0; particle < particles; particle++) {
      const parent = chosen[particle] % particles;
      for (let k = 0; k < models; k++) next[k * particles + particle] = urns[k * particles + parent];
      next[chosen[particle] - parent + particle]++;
    }
    [urns, next] = [next, urns];
  }

  const draws = times(models, () => new Float64Array(particles));
  const exceedance = new Array<number>(models).fill(0);
  for (let particle = 0; particle < particles; particle++) {
    const gammas = times(models, (k) => random.gamma(urns[k * particles + particle]));
    const total = sum(gammas);
    for (let k = 0; k < models; k++) draws[k][particle] = gammas[k] / total;
    exceedance[gammas.indexOf(Math.max(...gammas))] += 1 / particles;
  }
  const omnibusRisk = logistic(-logOddsOfDifference);
  const protectedExceedance = exceedance.map((chance) => (1 - omnibusRisk) * chance + omnibusRisk / models);
  return { draws, exceedance, omnibusRisk, protectedExceedance };
}

import { times } from "../../common/lists.ts";
import { energyFraction } from "../convergence.ts";
import type { Random } from "../random.ts";
import { Chain, type Cloud, type LogDensity } from "./chain.ts";
import { warmUp } from "./warm-up.ts";

export interface NutsOptions {
  /** Where each chain starts. The density must be finite there. */
  starts: ArrayLike<number>[];
  /** Both for each chain. A warm-up needs 20 iterations or more. */
  warmup: number;
  draws: number;
  targetAcceptance?: number;
  maxDepth?: number;
  /** If given, each iteration also tries a leap to a point drawn from it. Of use in a few dimensions only. */
  leaps?: Cloud;
}

export interface NutsSample {
  /** For each coordinate, the chains one after another. */
  draws: Float64Array[];
  divergences: number;
  /** How many trajectories reached the greatest depth. */
  cutShort: number;
  /** The lowest E-BFMI of any chain. */
  energyFraction: number;
}

/** Samples a density over the whole of real space with the No-U-Turn Sampler. */
export function sampleNuts(density: LogDensity, options: NutsOptions, random: Random): NutsSample {
  const { starts, warmup, draws: length, targetAcceptance = 0.9, maxDepth = 10, leaps } = options;
  const draws = times(starts[0].length, () => new Float64Array(starts.length * length));
  const sample = { draws, divergences: 0, cutShort: 0, energyFraction: Infinity };
  const energies = new Float64Array(length);
  starts.forEach((start, index) => {
    const chain = new Chain(density, start, maxDepth, random);
    if (leaps) chain.scales.set(leaps.spread);
    warmUp(chain, warmup, targetAcceptance, leaps);
    for (let draw = 0; draw < length; draw++) {
      if (leaps) chain.leap(leaps);
      chain.advance();
      for (let i = 0; i < draws.length; i++) draws[i][index * length + draw] = chain.current.point[i];
      energies[draw] = chain.current.energy;
      if (chain.diverged) sample.divergences++;
      if (chain.cutShort) sample.cutShort++;
    }
    sample.energyFraction = Math.min(sample.energyFraction, energyFraction(energies));
  });
  return sample;
}

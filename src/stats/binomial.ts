import type { Random } from "./random.ts";

/** Below this many trials, tossing each is quicker than drawing two gammas. */
const FEW = 64;

/** The median of n uniforms is a beta draw, and it settles half of them at once, so the cost grows as log n. */
export function drawBinomial(trials: number, probability: number, random: Random): number {
  let [left, chance, successes] = [trials, probability, 0];
  while (left > FEW) {
    const rank = (left + 1) >> 1;
    const below = random.gamma(rank);
    const middle = below / (below + random.gamma(left + 1 - rank));
    if (middle < chance) [left, chance, successes] = [left - rank, (chance - middle) / (1 - middle), successes + rank];
    else [left, chance] = [rank - 1, chance / middle];
  }
  for (; left > 0; left--) successes += random.bernoulli(chance);
  return successes;
}

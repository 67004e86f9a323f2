import { tailEffectiveSize } from "./convergence.ts";
import { mean } from "./describe.ts";
import { psis } from "./psis.ts";
import { ascendingOrder } from "./ranks.ts";

/** From this sensitivity on, a posterior counts as sensitive (Kallioinen, Paananen, Bürkner and Vehtari 2023). */
export const SENSITIVE = 0.05;
const POWERS = [0.99, 1.01];

/**
 * How far each quantity's posterior moves when a part of it, the prior or the likelihood, is raised to a power
 * near 1. `logPart` is that part's log density at each draw.
 */
export function powerSensitivity(quantities: Float64Array[], logPart: Float64Array): number[] {
  const efficiency = tailEffectiveSize(logPart, 1) / logPart.length || 1;
  const weights = POWERS.map((power) => {
    const logRatios = logPart.map((value) => (power - 1) * value);
    return psis(logRatios, efficiency).logWeights.map(Math.exp);
  });
  return quantities.map((draws) => {
    const order = ascendingOrder(draws);
    const directions = [order, order.toReversed()];
    const distances = weights.map((weight) => Math.max(...directions.map((way) => distance(draws, way, weight))));
    return mean(POWERS.map((power, i) => distances[i] / Math.abs(Math.log2(power))));
  });
}

/** The cumulative Jensen-Shannon distance between the unweighted and weighted draws, accumulated along `order`. */
function distance(draws: Float64Array, order: Int32Array, weights: Float64Array): number {
  let [weighted, divergence, bound] = [0, 0, 0];
  for (let i = 0; i < order.length - 1; i++) {
    const gap = Math.abs(draws[order[i + 1]] - draws[order[i]]);
    const plain = (i + 1) / order.length;
    weighted += weights[order[i]];
    const middle = (plain + weighted) / 2;
    // The linear terms of the two one-way divergences cancel.
    divergence += gap * (plain * Math.log2(plain / middle) + weighted * Math.log2(weighted / middle));
    bound += 2 * gap * middle;
  }
  return Math.sqrt(Math.max(0, divergence) / bound);
}

export interface Standings {
  size: number;
  /** `scores` has one or more rows of a log likelihood for each observer, which are added up. */
  write(scores: Float32Array, into: Float32Array, offset: number): void;
}

/**
 * Each observer against the pooled evidence, twice: on a scale that tells poor ones apart, and as a soft weight.
 * Then the pooled evidence itself.
 */
export function standingsOf(observers: number): Standings {
  const totals = new Float64Array(observers);
  const logCount = Math.log(observers);
  return {
    size: 2 * observers + 1,
    write(scores, into, offset) {
      totals.fill(0);
      for (let i = 0; i < scores.length; i++) totals[i % observers] += scores[i];
      let [best, mass] = [-Infinity, 0];
      for (let k = 0; k < observers; k++) best = Math.max(best, totals[k]);
      for (let k = 0; k < observers; k++) mass += rootWeight(best - totals[k]) ** 2;
      const pooled = best + Math.log(mass);
      for (let k = 0; k < observers; k++) {
        into[offset + k] = 0.7 * squashed(totals[k] - pooled + logCount) + 0.7;
        into[offset + observers + k] = 3 * rootWeight(pooled - totals[k]) - 1;
      }
      into[offset + 2 * observers] = 0.6 * squashed(pooled - logCount) - 0.5;
    },
  };
}

/** Like exp(−gap / 2) for small gaps, but cheaper and with a longer tail. */
function rootWeight(gap: number): number {
  const root = 4 / (4 + gap);
  return root * root;
}

/** Linear near 0 and a square root beyond, so that long sessions stay in range. */
function squashed(x: number): number {
  return x / Math.sqrt(1 + Math.abs(x));
}

import { times } from "../common/lists.ts";
import { mean, quantileOfSorted, sd, sorted, sum, variance } from "./describe.ts";
import { ascendingOrder, meanRanks } from "./ranks.ts";
import { normalQuantile } from "./special.ts";

/** As defined by Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021). NaN for draws that never vary. */
export interface Convergence {
  /** Rank-normalised split R-hat: the worse of the draws' own and that of their distances from the median. */
  rhat: number;
  essBulk: number;
  essTail: number;
  mcse: number;
  sd: number;
}

/** `draws` holds one quantity's equally long chains, one after another. */
export function convergence(draws: Float64Array, chains: number): Convergence {
  const halves = (values: Float64Array): Float64Array[] => splitInHalves(values, chains);
  // Sorting is most of the work, so it is done once.
  const order = ascendingOrder(draws);
  const ascending = draws.map((_, place) => draws[order[place]]);
  const median = quantileOfSorted(ascending, 0.5);
  const distances = draws.map((x) => Math.abs(x - median));
  const bulk = halves(normalScores(meanRanks(draws, order)));
  const spread = halves(normalScores(meanRanks(distances, outwardOrder(distances, order))));
  return {
    rhat: Math.max(scaleReduction(bulk), scaleReduction(spread)),
    essBulk: effectiveSize(bulk),
    essTail: tailEffectiveSize(draws, chains, ascending),
    mcse: monteCarloError(draws, chains),
    sd: sd(draws),
  };
}

/** Of the mean. */
export function monteCarloError(draws: Float64Array, chains: number): number {
  return sd(draws) / Math.sqrt(effectiveSize(splitInHalves(draws, chains)));
}

/** The smaller effective sample size of the 5% and 95% quantiles. */
export function tailEffectiveSize(draws: Float64Array, chains: number, ascending = sorted(draws)): number {
  const limits = [0.05, 0.95].map((level) => quantileOfSorted(ascending, level));
  const indicators = limits.map((limit) => draws.map((x) => (x <= limit ? 1 : 0)));
  return Math.min(...indicators.map((below) => effectiveSize(splitInHalves(below, chains))));
}

/** E-BFMI of one chain's energies: how well fresh momenta explore the energy levels. */
export function energyFraction(energies: Float64Array): number {
  const jumps = energies.subarray(1).map((energy, i) => (energy - energies[i]) ** 2);
  return mean(jumps) / variance(energies);
}

/** Leaves out the middle draw of a chain of odd length. */
function splitInHalves(draws: Float64Array, chains: number): Float64Array[] {
  const length = draws.length / chains;
  const half = Math.floor(length / 2);
  return times(chains, (chain) => draws.subarray(chain * length, (chain + 1) * length)).flatMap((chain) => [
    chain.subarray(0, half),
    chain.subarray(length - half),
  ]);
}

/** Along the draws' `order`, their distances from the median fall and then rise, so the largest is at either end. */
function outwardOrder(distances: Float64Array, order: Int32Array): Int32Array {
  const outward = new Int32Array(order.length);
  for (let low = 0, high = order.length - 1; low <= high; ) {
    const place = high - low;
    outward[place] = distances[order[low]] > distances[order[high]] ? order[low++] : order[high--];
  }
  return outward;
}

/** The normal score of every whole and half rank. Successive fits have equally many draws, so the last is kept. */
let scores = new Float64Array(0);

function normalScores(ranks: Float64Array): Float64Array {
  const count = ranks.length;
  if (scores.length !== 2 * count) {
    scores = new Float64Array(2 * count).map((_, i) => normalQuantile(((i + 1) / 2 - 3 / 8) / (count + 1 / 4)));
  }
  return ranks.map((rank) => scores[2 * rank - 1]);
}

function variances(chains: Float64Array[]): { within: number; pooled: number } {
  const { length } = chains[0];
  const within = mean(chains.map(variance));
  return { within, pooled: (within * (length - 1)) / length + variance(chains.map(mean)) };
}

function scaleReduction(chains: Float64Array[]): number {
  const { within, pooled } = variances(chains);
  return Math.sqrt(pooled / within);
}

/** Sums autocorrelations in pairs while those stay positive, forcing them to fall (Geyer 1992). */
function effectiveSize(chains: Float64Array[]): number {
  const { length } = chains[0];
  const total = length * chains.length;
  const { within, pooled } = variances(chains);
  if (!(pooled > 0)) return Number.NaN;
  const means = chains.map(mean);
  const correlationAt = (lag: number): number =>
    1 - (within - sum(chains.map((chain, c) => laggedProducts(chain, means[c], lag))) / total) / pooled;

  let time = -1;
  let even = 1;
  let pair = 1 + correlationAt(1);
  let ceiling = Infinity;
  for (let lag = 2; lag < length - 3 && pair > 0; lag += 2) {
    ceiling = Math.min(ceiling, pair);
    time += 2 * ceiling;
    even = correlationAt(lag);
    pair = even + correlationAt(lag + 1);
  }
  if (even > 0 || pair >= 0) time += even;
  return total / Math.max(time, 1 / Math.log10(total));
}

function laggedProducts(chain: Float64Array, centre: number, lag: number): number {
  let total = 0;
  for (let i = lag; i < chain.length; i++) total += (chain[i] - centre) * (chain[i - lag] - centre);
  return total;
}

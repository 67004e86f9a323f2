import { monteCarloError } from "../../stats/convergence.ts";
import { mean, median, standardError } from "../../stats/describe.ts";
import { gaussianLike } from "../../stats/gaussian.ts";
import type { LogDensity } from "../../stats/nuts/chain.ts";
import type { Random } from "../../stats/random.ts";
import { logistic } from "../../stats/special.ts";
import type { Fit } from "../method.ts";

const MOST_ITERATIONS = 1000;
const TOLERANCE = 1e-8;

/**
 * The integral of a density, from Markov chains that sample it, by Meng and Wong's optimal bridge to a Gaussian.
 * `positions` has a column for each coordinate, which holds equally long chains one after another.
 * Undefined if the chains did not move, or the bridge does not settle.
 */
export function bridgeEvidence(
  density: LogDensity,
  positions: Float64Array[],
  chains: number,
  random: Random,
): Fit["evidence"] {
  const half = Math.floor(positions[0].length / chains / 2);
  const halfOfEachChain = (second: boolean): Float64Array[] =>
    positions.map((all) =>
      new Float64Array(chains * half).map(
        (_, i) => all[(Math.floor(i / half) * all.length) / chains + (second ? half : 0) + (i % half)],
      ),
    );
  // A proposal that was fitted to the very draws it is judged on would bias the estimate.
  const proposal = gaussianLike(halfOfEachChain(false));
  const heldOut = halfOfEachChain(true);
  const gradient = new Float64Array(positions.length);
  const logRatio = (point: Float64Array): number => density(point, gradient) - proposal.logDensity(point);
  if (Number.isNaN(proposal.logDensity(gradient))) return undefined;
  const atPosterior = new Float64Array(chains * half).map((_, draw) =>
    logRatio(gradient.map((_, i) => heldOut[i][draw])),
  );
  const atProposal = atPosterior.map(() => logRatio(new Float64Array(proposal.draw(random))));

  let log = median(atPosterior);
  for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    // With p the normalised density and g the proposal, p / (p + g) under g and g / (p + g) under p have equal means.
    const underProposal = atProposal.map((ratio) => logistic(ratio - log));
    const underPosterior = atPosterior.map((ratio) => logistic(log - ratio));
    const step = Math.log(mean(underProposal) / mean(underPosterior));
    log += step;
    if (Math.abs(step) < TOLERANCE) {
      const errors = [standardError(underProposal), monteCarloError(underPosterior, chains)];
      return { log, se: Math.hypot(...errors) / mean(underPosterior) };
    }
  }
  return undefined;
}

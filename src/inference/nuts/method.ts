import { times } from "../../common/lists.ts";
import { countOf } from "../../common/words.ts";
import type { DataSet } from "../../experiment/data-set.ts";
import type { Study } from "../../models/study.ts";
import { convergence } from "../../stats/convergence.ts";
import type { Cloud, LogDensity } from "../../stats/nuts/chain.ts";
import { sampleNuts } from "../../stats/nuts/sample.ts";
import type { Random } from "../../stats/random.ts";
import { thinned } from "../../stats/resample.ts";
import { bridgeEvidence } from "../bridge/bridge.ts";
import type { ChainReport, Fit, Method } from "../method.ts";
import { impossibleFit, NO_LIKELIHOOD, PosteriorDensity } from "../posterior-density.ts";
import { chainLengths, NUTS_SETTINGS, type NutsSettings } from "./settings.ts";

export const nuts: Method = {
  name: "nuts",
  settings: NUTS_SETTINGS,
  exact: true,
  batchSize: 20,
  unavailable({ model, prior }) {
    if (!model.likelihood) return NO_LIKELIHOOD;
    return prior.free.length === 0 ? "needs a parameter with a prior, and all are fixed" : undefined;
  },
  createFitter:
    ({ study, settings }) =>
    (batch, draws) =>
      batch.map(({ data, random }) => fit(study, data, draws, settings as NutsSettings, random)),
};

/** Beyond this many parameters a leap from the prior would never land on the posterior. */
const LEAPS_UP_TO = 3;
const CANDIDATE_STARTS = 30;

function fit(study: Study, data: DataSet, count: number, settings: NutsSettings, random: Random): Fit {
  const { coordinates, logDensity } = new PosteriorDensity(study, data);
  const { chains, target_acceptance: targetAcceptance, max_depth: maxDepth } = settings;
  const prior = { centre: coordinates.map(({ centre }) => centre), spread: coordinates.map(({ spread }) => spread) };
  const starts = times(chains, () => startNearMode(logDensity, prior, random)).filter((start) => start !== undefined);
  if (starts.length < chains) return { ...impossibleFit(study, count, random), method: nuts.name };

  const leaps = coordinates.length <= LEAPS_UP_TO ? prior : undefined;
  const options = { ...chainLengths(settings, count), starts, targetAcceptance, maxDepth, leaps };
  const { draws: positions, ...trouble } = sampleNuts(logDensity, options, random);
  const values = coordinates.map((coordinate, i) => positions[i].map((position) => coordinate.valueAt(position)));
  const iterations = values[0].length;
  const mcmc = { ...trouble, chains, iterations, parameters: values.map((all) => convergence(all, chains)) };
  const draws = values.map((all) => thinned(all, count));
  const evidence = bridgeEvidence(logDensity, positions, chains, random);
  return { method: nuts.name, draws, flag: flagOf(mcmc), mcmc, evidence };
}

/** The best of a few points from the prior: near a mode, yet different for each chain. */
function startNearMode(density: LogDensity, { centre, spread }: Cloud, random: Random): Float64Array | undefined {
  const gradient = new Float64Array(centre.length);
  let best: Float64Array | undefined;
  let highest = -Infinity;
  for (let tries = 0; tries < CANDIDATE_STARTS * (best ? 1 : 100); tries++) {
    const point = gradient.map((_, i) => centre[i] + spread[i] * random.normal());
    const height = density(point, gradient);
    if (height > highest) [best, highest] = [point, height];
  }
  return best;
}

/** Looser than the `mcmc` check: a flag says that the estimates may be wrong, and not just imprecise. */
function flagOf({ divergences, parameters }: ChainReport): string | undefined {
  if (divergences > 0) return countOf(divergences, "divergence");
  if (!parameters.every(({ rhat }) => rhat < 1.05)) return "the chains disagree";
  return parameters.every(({ essBulk }) => essBulk >= 100) ? undefined : "too few effective draws";
}

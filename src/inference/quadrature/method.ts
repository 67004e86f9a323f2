import { times } from "../../common/lists.ts";
import type { DataSet } from "../../experiment/data-set.ts";
import type { Study } from "../../models/study.ts";
import type { Random } from "../../stats/random.ts";
import type { Fit, Method } from "../method.ts";
import { impossibleFit, NO_LIKELIHOOD, PosteriorDensity } from "../posterior-density.ts";
import { integrate, isSettled, positionAt } from "./grid.ts";
import { stepwiseDensities } from "./stepwise.ts";

const MOST_PARAMETERS = 2;
/**
 * From this many draws on they stand at evenly spaced quantiles, which makes summaries exact to about 1e-3 SDs.
 * That halves the chance of the two outermost ranks, which calibration checks would notice among fewer draws.
 */
const EVEN_FROM = 2000;

export const quadrature: Method = {
  name: "quadrature",
  exact: true,
  batchSize: 50,
  unavailable({ model, prior: { free } }) {
    if (!model.likelihood) return NO_LIKELIHOOD;
    if (free.length <= MOST_PARAMETERS) return undefined;
    return `handles at most ${MOST_PARAMETERS} free parameters, and this model has ${free.length}`;
  },
  createFitter:
    ({ study }) =>
    (batch, draws) =>
      batch.map(({ data, random }) => fit(study, data, draws, random)),
};

function fit(study: Study, data: DataSet, count: number, random: Random): Fit {
  const density = new PosteriorDensity(study, data);
  const whole = integrate(density);
  if (whole.log === -Infinity) return { ...impossibleFit(study, count, random), method: quadrature.name };
  const levels = density.coordinates.map(() => quantileLevels(count, random));
  const positions = times(count, (draw) =>
    positionAt(
      whole,
      levels.map((level) => level[draw]),
    ),
  );
  return {
    method: quadrature.name,
    draws: density.coordinates.map(
      (coordinate, i) => new Float64Array(positions.map((at) => coordinate.valueAt(at[i]))),
    ),
    flag: isSettled(whole) ? undefined : "the posterior is too sharp for the grid",
    evidence: { log: whole.log, se: 0 },
    stepwise: stepwiseDensities(density, whole),
  };
}

function quantileLevels(count: number, random: Random): number[] {
  if (count < EVEN_FROM) return times(count, () => random.uniform());
  return random.shuffle(times(count, (i) => (i + 0.5) / count));
}

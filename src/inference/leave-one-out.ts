import { sha256 } from "../common/digest.ts";
import { times } from "../common/lists.ts";
import type { DataSet } from "../experiment/data-set.ts";
import type { Study } from "../models/study.ts";
import { type LeftOut, leaveOut } from "../stats/loo.ts";
import { logSumExp } from "../stats/special.ts";
import type { Fit } from "./method.ts";
import { PosteriorDensity } from "./posterior-density.ts";
import { integrate, visitGrid } from "./quadrature/grid.ts";
import { quadrature } from "./quadrature/method.ts";

/**
 * Leave-one-out prediction of each of the likelihood's observations: by PSIS, or exactly where quadrature gave the
 * fit. A missed trial has an elpd of 0.
 */
export function leaveOneOut(study: Study, data: DataSet, fit: Pick<Fit, "draws" | "method">): LeftOut[] {
  const density = new PosteriorDensity(study, data);
  const smoothed = bySmoothing(density, fit.draws);
  if (fit.method !== quadrature.name) return smoothed;
  return onGrid(density, smoothed.length).map((exact, i) => ({ ...exact, paretoK: smoothed[i].paretoK }));
}

function bySmoothing(density: PosteriorDensity, draws: Float64Array[]): LeftOut[] {
  const byDraw = times(draws[0]?.length ?? 1, (draw) => {
    density.moveToDraw(draws, draw);
    return density.likelihood.pointwise(density.point);
  });
  // Trials with the same stimulus and response have the same terms, which need smoothing only once.
  const known = new Map<string, LeftOut>();
  return times(byDraw[0].length, (observation) => {
    const terms = new Float64Array(byDraw.map((pointwise) => pointwise[observation]));
    const key = sha256(terms);
    const leftOut = known.get(key) ?? leaveOut(terms);
    known.set(key, leftOut);
    return leftOut;
  });
}

/** 1 / p(observation | the others) is the posterior mean of 1 / p(observation | the others, θ). */
function onGrid(density: PosteriorDensity, observations: number): Omit<LeftOut, "paretoK">[] {
  const points: { logWeight: number; terms: Float64Array }[] = [];
  visitGrid(density, integrate(density), (logWeight) => {
    points.push({ logWeight, terms: density.likelihood.pointwise(density.point) });
  });
  return times(observations, (i) => {
    const logMean = (power: number): number => logSumExp(points.map((at) => at.logWeight + power * at.terms[i]));
    const elpd = logMean(0) - logMean(-1);
    return { elpd, penalty: logMean(1) - logMean(0) - elpd };
  });
}

import { sha256 } from "../common/digest.ts";
import { times } from "../common/lists.ts";
import type { DataSet } from "../experiment/data-set.ts";
import type { Study } from "../models/study.ts";
import { type LeftOut, leaveOut } from "../stats/loo.ts";
import type { Fit } from "./method.ts";
import { PosteriorDensity } from "./posterior-density.ts";

/** PSIS-LOO for each of the likelihood's observations. A missed trial has an elpd of 0. */
export function leaveOneOut(study: Study, data: DataSet, { draws }: Pick<Fit, "draws">): LeftOut[] {
  const density = new PosteriorDensity(study, data);
  const byDraw = times(draws[0]?.length ?? 1, (draw) => {
    density.moveToDraw(draws, draw);
    return density.likelihood.pointwise(density.point);
  });
  // Trials with the same stimulus and response have the same terms, which need smoothing only once.
  const smoothed = new Map<string, LeftOut>();
  return times(byDraw[0].length, (observation) => {
    const terms = new Float64Array(byDraw.map((pointwise) => pointwise[observation]));
    const key = sha256(terms);
    const leftOut = smoothed.get(key) ?? leaveOut(terms);
    smoothed.set(key, leftOut);
    return leftOut;
  });
}

import { groupBy, times } from "../common/lists.ts";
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
export function leaveOneOut(study: Study, data: DataSet, { draws, method }: Pick<Fit, "draws" | "method">): LeftOut[] {
  const density = new PosteriorDensity(study, data);
  const count = draws[0]?.length ?? 1;
  const termsAt = (draw: number): Float64Array => {
    density.moveToDraw(draws, draw);
    return density.likelihood.pointwise(density.point);
  };
  const kinds = kindsOf([0, count >> 1, count - 1].map(termsAt));
  const ofEachKind = (terms: Float64Array): number[] => kinds.map(([first]) => terms[first]);
  const byDraw = times(count, (draw) => ofEachKind(termsAt(draw)));
  const grid = method === quadrature.name ? gridTerms(density, ofEachKind) : undefined;

  const result: LeftOut[] = new Array(kinds.flat().length);
  kinds.forEach((observations, kind) => {
    const smoothed = leaveOut(new Float64Array(byDraw.map((terms) => terms[kind])));
    const leftOut = grid ? { ...smoothed, ...leaveOutExactly(grid, kind) } : smoothed;
    for (const observation of observations) result[observation] = leftOut;
  });
  return result;
}

/** Observations with equal terms at several draws, such as all the hits, are alike and need working out only once. */
function kindsOf(probes: Float64Array[]): number[][] {
  return [...groupBy(probes[0].keys(), (observation) => probes.map((terms) => terms[observation]).join()).values()];
}

type Grid = { logMass: number; terms: number[] }[];

function gridTerms(density: PosteriorDensity, ofEachKind: (terms: Float64Array) => number[]): Grid {
  const grid: Grid = [];
  visitGrid(density, integrate(density), (logMass) => {
    grid.push({ logMass, terms: ofEachKind(density.likelihood.pointwise(density.point)) });
  });
  return grid;
}

/** 1 / p(observation | the others) is the posterior mean of 1 / p(observation | the others, θ). */
function leaveOutExactly(grid: Grid, kind: number): Omit<LeftOut, "paretoK"> {
  const logMoment = (power: number): number =>
    logSumExp(grid.map(({ logMass, terms }) => logMass + power * terms[kind]));
  const elpd = logMoment(0) - logMoment(-1);
  return { elpd, penalty: logMoment(1) - logMoment(0) - elpd, reliable: true };
}

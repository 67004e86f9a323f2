import { evenlySpaced } from "../../stats/describe.ts";
import type { PosteriorDensity } from "../posterior-density.ts";
import type { Slice } from "./grid.ts";

/** In SDs of the prior. */
const REACH = 12;
const WIDEST_STEP = 0.2;
const MOST_POINTS = 200_000;

/**
 * log p(response | earlier responses) on each trial: the steps between the evidences of ever longer beginnings.
 * Early posteriors can lie anywhere in the prior, so this takes an even grid that is as fine as the last one needs.
 */
export function stepwiseDensities(density: PosteriorDensity, whole: Slice): Float64Array | undefined {
  const { likelihood } = density;
  const stepwise = likelihood.stepwise?.bind(likelihood);
  if (!stepwise) return undefined;
  const axes = axesOf(density, whole);
  let evidences: RunningEvidences | undefined;
  const visit = (next: number, logPrior: number): void => {
    if (next < axes.length) for (const at of axes[next]) visit(next + 1, logPrior + density.move(next, at));
    else {
      const steps = stepwise(density.point);
      evidences ??= new RunningEvidences(steps.length);
      evidences.add(logPrior, steps);
    }
  };
  visit(0, 0);
  return evidences?.steps();
}

function axesOf({ coordinates }: PosteriorDensity, whole: Slice): number[][] {
  let slice = whole;
  return coordinates.map(({ centre, spread }) => {
    const { knots = [], step = spread } = slice.rest ?? {};
    slice = knots.reduce((best, knot) => (knot.log > best.log ? knot : best));
    const from = Math.min(centre - REACH * spread, knots[0].at);
    const to = Math.max(centre + REACH * spread, knots[knots.length - 1].at);
    const wanted = (to - from) / Math.min(WIDEST_STEP * spread, coordinates.length > 1 ? step : 4 * step);
    return evenlySpaced(from, to, Math.ceil(Math.min(wanted, MOST_POINTS ** (1 / coordinates.length))));
  });
}

/** Sums of prior × likelihood after 0, 1, 2, ... trials, each scaled by its largest term so that none underflows. */
class RunningEvidences {
  private readonly largest: Float64Array;
  private readonly sums: Float64Array;

  constructor(trials: number) {
    this.largest = new Float64Array(trials + 1).fill(-Infinity);
    this.sums = new Float64Array(trials + 1);
  }

  add(logPrior: number, steps: Float64Array): void {
    const { largest, sums } = this;
    for (let trial = 0, log = logPrior; trial < sums.length && log > -Infinity; log += steps[trial++]) {
      if (log > largest[trial]) {
        sums[trial] = 1 + sums[trial] * Math.exp(largest[trial] - log);
        largest[trial] = log;
      } else if (log > largest[trial] - 30) sums[trial] += Math.exp(log - largest[trial]);
    }
  }

  steps(): Float64Array {
    const logs = this.sums.map((sum, trial) => this.largest[trial] + Math.log(sum));
    return logs.subarray(1).map((log, trial) => log - logs[trial]);
  }
}

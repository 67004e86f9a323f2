import { times } from "../../common/lists.ts";
import { listOf } from "../../common/words.ts";
import { defineWorkerJob } from "../../engine/job.ts";
import { type Task, task } from "../../engine/task.ts";
import type { Participant } from "../../experiment/data-set.ts";
import { type Axis, parameterAxis } from "../../findings/charts/axes.ts";
import type { Table } from "../../findings/findings.ts";
import type { Fit } from "../../inference/method.ts";
import type { Setup } from "../../models/model.ts";
import type { FreeParameter } from "../../models/prior.ts";
import { openStudy, type Study } from "../../models/study.ts";
import {
  baselineErrors,
  calibrationError,
  jointRank,
  type Moments,
  nrmse,
  posteriorContraction,
  type Score,
  scoreDraws,
} from "../../stats/calibration.ts";
import { mean, quantiles, variance } from "../../stats/describe.ts";
import { type Random, randomStream } from "../../stats/random.ts";
import { runUniformity } from "../../stats/uniformity.ts";
import type { Workflow } from "../../workflow/workflow.ts";
import type { RankTest } from "./ranks.ts";

/** The test sets' posteriors set against their true values, once for all the checks that need it. */
export interface Scorecard {
  /** In each posterior. */
  draws: number;
  /** Whether the method is exact, which decides what to advise. */
  exact: boolean;
  parameters: ScoredParameter[];
  jointRanks: number[];
}

/** Lists have an entry for each test set. All but `natural` is on the unconstrained scale. */
export interface ScoredParameter {
  name: string;
  unconstrainedName: string;
  axis: Axis;
  prior: Moments;
  scores: Score[];
  baselineErrors: number[];
  ranks: RankTest;
  natural: { truth: number; mean: number; q05: number; q95: number }[];
}

/** A batch is a tenth of a second's work, so with such a method 1,000 test sets take ten seconds at most. */
export function fitsQuickly({ method }: Workflow): boolean {
  return method.batchSize >= 10;
}

export function scorecardOf({ setup, testSets, testFits, method }: Workflow): Task<Scorecard> {
  return task(scoreJob, "Score the test fits", { ...setup, testSets, fits: testFits, exact: method.exact });
}

const scoreJob = defineWorkerJob<Setup & { testSets: Participant[]; fits: Fit[]; exact: boolean }, Scorecard>(
  import.meta.url,
  "score",
  async (input) => ({
    ...scoreFits(await openStudy(input), input.testSets, input.fits, randomStream(input.seed, "score")),
    exact: input.exact,
  }),
);

export function scoreFits(
  { prior, experiment }: Study,
  testSets: Participant[],
  fits: Fit[],
  random: Random,
): Omit<Scorecard, "exact"> {
  const { free } = prior;
  const draws = fits[0].draws[0].length;
  const moments = free.map(priorMoments);
  const naturalTruths = testSets.map(({ truth = {} }) => free.map(({ name }) => truth[name]));
  const scored = fits.map((fit, set) => {
    const truth = free.map(({ unconstrain }, at) => unconstrain(naturalTruths[set][at]));
    const columns = free.map(({ unconstrain }, at) => fit.draws[at].map(unconstrain));
    const scores = columns.map((column, at) => scoreDraws(column, truth[at], random));
    return { scores, jointRank: jointRank(columns, truth, moments, random) };
  });
  const statistics = simpleStatistics(testSets.map(({ data }) => experiment.profile.of(data)));

  const parameters = free.map((parameter, at): ScoredParameter => {
    const { name, unconstrainedName } = parameter;
    const scores = scored.map((set) => set.scores[at]);
    return {
      name,
      unconstrainedName,
      axis: parameterAxis(parameter),
      prior: moments[at],
      scores,
      baselineErrors: baselineErrors(
        scores.map(({ truth }) => truth),
        statistics,
      ),
      ranks: {
        name,
        ...runUniformity(
          scores.map(({ rank }) => rank),
          draws,
        ),
      },
      natural: fits.map((fit, set) => {
        const [q05, q95] = quantiles(fit.draws[at], [0.05, 0.95]);
        return { truth: naturalTruths[set][at], mean: mean(fit.draws[at]), q05, q95 };
      }),
    };
  });
  return { draws, parameters, jointRanks: scored.map((set) => set.jointRank) };
}

/** metrics.csv. Every check on the test sets gives it, and the report shows it once. */
export function metricsTable({ parameters }: Scorecard): Table {
  const metrics: Record<string, (parameter: ScoredParameter) => number> = {
    NRMSE: ({ scores, prior }) => nrmse(scores, prior),
    "Log Gamma": ({ ranks }) => ranks.logGamma,
    "Calibration Error": ({ scores }) => calibrationError(scores),
    "Posterior Contraction": ({ scores, prior }) => posteriorContraction(scores, prior),
  };
  return {
    name: "metrics",
    title: "Accuracy and calibration on the test data",
    note: "NRMSE is 0 for perfect estimates and 1 for ones no better than the prior. Log Gamma should be above 0, and Calibration Error near 0. Posterior Contraction is the share of the prior's variance that the data remove.",
    columns: ["metric", ...parameters.map(({ unconstrainedName }) => unconstrainedName)],
    rows: Object.entries(metrics).map(([name, metric]) => [name, ...parameters.map(metric)]),
  };
}

/** What to do about a posterior that is computed wrongly. */
export function remedy({ exact }: Scorecard): string {
  return exact
    ? "give the method more work under inference, and make sure that the model's simulator and likelihood agree"
    : "raise training.simulations, or use an exact inference.method";
}

const PRIOR_POINTS = 2000;

function priorMoments({ distribution, unconstrain }: FreeParameter): Moments {
  const values = times(PRIOR_POINTS, (point) => unconstrain(distribution.quantile((point + 0.5) / PRIOR_POINTS)));
  return { mean: mean(values), variance: variance(values) };
}

/** Four values of each data set's profile, evenly spaced up to its last. */
function simpleStatistics(profiles: number[][]): number[][] {
  return [0.25, 0.5, 0.75, 1].map((share) =>
    profiles.map((profile) => profile[Math.ceil(share * profile.length) - 1] || 0),
  );
}

export function namesOf(parameters: { name: string }[]): string {
  return listOf(parameters.map(({ name }) => name));
}

import { listOf } from "../../common/words.ts";
import { defineWorkerJob } from "../../engine/job.ts";
import { type Task, task } from "../../engine/task.ts";
import type { Participant } from "../../experiment/data-set.ts";
import { type Axis, parameterAxis } from "../../findings/charts/axes.ts";
import type { Fit } from "../../inference/method.ts";
import type { Setup } from "../../models/model.ts";
import { priorMoments } from "../../models/prior.ts";
import { openStudy, type Study } from "../../models/study.ts";
import { baselineErrors, jointRank, type Moments, type Score, scoreDraws } from "../../stats/calibration.ts";
import { mean } from "../../stats/describe.ts";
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
  const moments = free.map(priorMoments).map(({ mean, sd }) => ({ mean, variance: sd ** 2 }));
  const naturalTruths = testSets.map(({ truth = {} }) => free.map(({ name }) => truth[name]));
  const scored = fits.map((fit, set) => {
    const truth = free.map(({ unconstrain }, at) => unconstrain(naturalTruths[set][at]));
    const columns = free.map(({ unconstrain }, at) => fit.draws[at].map(unconstrain));
    const scores = columns.map((column, at) => scoreDraws(column, truth[at], random));
    return { scores, jointRank: jointRank(columns, truth, moments, random) };
  });
  const statistics = simpleStatistics(testSets.map(({ data }) => experiment.profile.of(data)));

  const parameters = free.map((parameter, at): ScoredParameter => {
    const { name, unconstrainedName, constrain } = parameter;
    const scores = scored.map((set) => set.scores[at]);
    const truths = scores.map(({ truth }) => truth);
    const ranks = scores.map(({ rank }) => rank);
    return {
      name,
      unconstrainedName,
      axis: parameterAxis(parameter),
      prior: moments[at],
      scores,
      baselineErrors: baselineErrors(truths, [...statistics, scores.map(({ mean }) => mean)]),
      ranks: { name, ...runUniformity(ranks, draws) },
      natural: scores.map(({ q05, q95 }, set) => ({
        truth: naturalTruths[set][at],
        mean: mean(fits[set].draws[at]),
        q05: constrain(q05),
        q95: constrain(q95),
      })),
    };
  });
  return { draws, parameters, jointRanks: scored.map((set) => set.jointRank) };
}

/** What to do about a posterior that is computed wrongly. */
export function remedy({ exact }: Scorecard): string {
  return exact
    ? "give the method more work under inference, and make sure that the model's simulator and likelihood agree"
    : "raise training.simulations, or use an exact inference.method";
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

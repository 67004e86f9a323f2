import { chunksOf, times } from "../../common/lists.ts";
import { countOf, listOf } from "../../common/words.ts";
import { defineJob, defineRoutine, type WorkContext } from "../../engine/job.ts";
import { sendOnce } from "../../engine/send-once.ts";
import { task } from "../../engine/task.ts";
import type { DataSet } from "../../experiment/data-set.ts";
import type { FitInput } from "../../inference/fit.ts";
import { methodNamed } from "../../inference/list.ts";
import type { Fit } from "../../inference/method.ts";
import { nuts } from "../../inference/nuts/method.ts";
import { quadrature } from "../../inference/quadrature/method.ts";
import type { Likelihood } from "../../models/model.ts";
import { openStudy, type Study } from "../../models/study.ts";
import { randomStream } from "../../stats/random.ts";
import { rankAmong, runUniformity } from "../../stats/uniformity.ts";
import { defineCheck, type Judged } from "../check.ts";
import { checkUniformity, faultOf, rankFigures } from "../general/ranks.ts";
import { needsLikelihood } from "./applies.ts";

interface Input {
  names: string[];
  draws: number;
  /** For each replicate, the rank of each parameter. */
  ranks: number[][];
}

export const posteriorSbc = defineCheck<Input>(import.meta.url, {
  name: "posterior_sbc",
  title: "Calibration near the participants' values",
  quick: false,
  inapplicable: (workflow) =>
    needsLikelihood(workflow) ??
    ([nuts, quadrature].includes(workflow.method) ? undefined : "needs inference.method: nuts or quadrature"),
  input(workflow) {
    const { test_sets: count, test_draws: draws } = workflow.analysis.validation;
    const sample = { participants: workflow.sample.participants, fits: workflow.posterior };
    const ranks = task(ranksJob, "Refit with a second data set", { ...workflow.fitting({ draws }), ...sample, count });
    return { names: workflow.study.prior.free.map(({ name }) => name), draws, ranks };
  },
  run: runPosteriorSbc,
});

export function runPosteriorSbc({ names, draws, ranks }: Input): Judged {
  const tests = names.map((name, at) => ({
    name,
    ...runUniformity(
      ranks.map((of) => of[at]),
      draws,
    ),
  }));
  const { verdict, culprits } = checkUniformity(tests);
  const over = `Over ${countOf(ranks.length, "replicate")} of the participants`;
  const faults = listOf(culprits.map((test) => `${faultOf(test)} for ${test.name}`));
  const message =
    verdict === "pass"
      ? `${over}, the values behind them rank among the posterior draws as they should.`
      : `${over}, the updated posterior is ${faults}; run longer chains, and make sure that the model's simulator and likelihood agree.`;
  return {
    verdict: { verdict, message },
    notes: [
      "Each replicate draws values from a participant's posterior, simulates a second data set from them, and ranks them in the posterior given both data sets.",
    ],
    tables: [
      {
        name: "posterior_sbc_ranks",
        columns: ["parameter", "rank"],
        rows: names.flatMap((name, at) => ranks.map((of) => [name, of[at]])),
      },
    ],
    figures: rankFigures(tests, { ecdf: "posterior_sbc_ecdf", histogram: "posterior_sbc_histogram" }),
  };
}

interface Replicate {
  index: number;
  data: DataSet;
  /** The free parameters. */
  truth: number[];
}

type Fitting = Omit<FitInput, "participants" | "stream">;

/** Participants take turns, and each one's replicates are spread evenly over their draws. */
export function replicatesOf(
  participants: { data: DataSet }[],
  fits: Pick<Fit, "draws">[],
  count: number,
): Replicate[] {
  return times(count, (index) => {
    const person = index % participants.length;
    const truth = fits[person].draws.map((column) => column[Math.floor((index * column.length) / count)]);
    return { index, data: participants[person].data, truth };
  });
}

export const rankReplicates = defineRoutine(
  import.meta.url,
  "rank",
  async (input: Fitting & { replicates: Replicate[] }, context: WorkContext) => {
    const { seed, inference } = input;
    const study = await openStudy(input);
    const settings = inference[inference.method] as Record<string, unknown>;
    const ranks: number[][] = [];
    for (const { index, data, truth } of input.replicates) {
      const random = randomStream(seed, "posterior_sbc", index);
      const second = study.model.simulate(study.prior.valuesAt(truth), study.experiment.designOf(data), random);
      const fitting = { study: alsoGiven(study, data), settings, trained: undefined };
      const fitter = await methodNamed(inference.method).createFitter(fitting, context);
      const [{ draws }] = await fitter([{ data: second, random }], inference.draws);
      ranks.push(truth.map((value, at) => rankAmong(draws[at], value, random)));
    }
    return ranks;
  },
);

const ranksJob = defineJob<Omit<FitInput, "stream"> & { fits: Fit[]; count: number }, number[][]>(
  import.meta.url,
  "posterior_sbc_ranks",
  async ({ participants, fits, count, ...fitting }, context) => {
    sendOnce(fitting.designs);
    const batches = chunksOf(replicatesOf(participants, fits, count), methodNamed(fitting.inference.method).batchSize);
    const inputs = batches.map((replicates) => ({ ...fitting, replicates }));
    return (await context.map(rankReplicates, inputs, { total: count, unit: "replicates" })).flat();
  },
);

/** The same study, but with every likelihood multiplied by that of an earlier data set. */
function alsoGiven(study: Study, earlier: DataSet): Study {
  const { model } = study;
  const likelihood = (data: DataSet): Likelihood => {
    const [first, second] = [earlier, data].map((part) => model.likelihood?.(part) as Likelihood);
    const spare = new Float64Array(model.parameters.length);
    return {
      logDensity(point, gradient) {
        const total = first.logDensity(point, gradient) + second.logDensity(point, spare);
        for (let i = 0; i < spare.length; i++) gradient[i] += spare[i];
        return total;
      },
      pointwise: (point) => Float64Array.of(...first.pointwise(point), ...second.pointwise(point)),
    };
  };
  return { ...study, model: { ...model, likelihood } };
}

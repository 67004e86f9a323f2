import { chunksOf, times } from "../../common/lists.ts";
import { defineJob, defineRoutine, type WorkContext } from "../../engine/job.ts";
import { sendOnce } from "../../engine/send-once.ts";
import type { DataSet } from "../../experiment/data-set.ts";
import { type FitInput, type FitRecipe, methodSettings } from "../../inference/fit.ts";
import { methodNamed } from "../../inference/list.ts";
import type { Fit } from "../../inference/method.ts";
import type { Likelihood } from "../../models/model.ts";
import { openStudy, type Study } from "../../models/study.ts";
import { randomStream } from "../../stats/random.ts";
import { rankAmong } from "../../stats/uniformity.ts";

interface Replicate {
  index: number;
  data: DataSet;
  /** The free parameters. */
  truth: number[];
}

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
  async (input: FitRecipe & { replicates: Replicate[] }, context: WorkContext) => {
    const { seed, inference } = input;
    const study = await openStudy(input);
    const settings = methodSettings(inference);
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

export const ranksJob = defineJob<Omit<FitInput, "stream"> & { fits: Fit[]; count: number }, number[][]>(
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

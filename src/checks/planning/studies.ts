import { chunksOf, times } from "../../common/lists.ts";
import { defineJob, defineRoutine, type WorkContext } from "../../engine/job.ts";
import { sendOnce } from "../../engine/send-once.ts";
import type { Participant } from "../../experiment/data-set.ts";
import { differences } from "../../group/contrasts.ts";
import { boundsOf } from "../../group/hyperpriors.ts";
import { type ChainLength, momentsOf, PopulationPosterior } from "../../group/population.ts";
import type { Hyperpriors, Statistic } from "../../group/settings.ts";
import { type FitRecipe, fitBatch } from "../../inference/fit.ts";
import { openStudy, type Study } from "../../models/study.ts";
import { quantiles } from "../../stats/describe.ts";
import { normal, truncated } from "../../stats/distributions.ts";
import { type Random, randomStream } from "../../stats/random.ts";

/** For each free parameter in order, a normal distribution on the unconstrained scale, cut to the prior's support. */
export type Population = Record<Statistic, number>[];

export interface StudiesInput extends FitRecipe {
  /** The first group's, and the second's. */
  populations: Population[];
  /** The index of the parameter whose means are compared. */
  compared: number;
  hyperpriors: Hyperpriors;
  /** Sizes of a group. */
  sizes: number[];
  studies: number;
  interval: number;
}

/** Each study's interval for the difference, with and without a true one. */
export interface StudyIntervals {
  size: number;
  different: number[][];
  alike: number[][];
}

/** Enough for an interval whose ends are off by about 0.15 posterior SDs, which averages out over studies. */
const CHAIN: ChainLength = { warmup: 80, draws: 250, targetAcceptance: 0.7 };
const STUDIES_AT_A_TIME = 2;

export const studiesJob = defineJob<StudiesInput, StudyIntervals[]>(
  import.meta.url,
  "group_studies",
  async (input, context) => {
    sendOnce(input.designs, input.trained);
    const { studies, sizes, interval } = input;
    const batches = chunksOf(times(studies, Number), STUDIES_AT_A_TIME).map((numbers) => ({ ...input, numbers }));
    const means = (await context.map(runStudies, batches, { total: studies, unit: "studies" })).flat();
    const between = (draws: Float64Array, reference: Float64Array): number[] =>
      quantiles(differences(draws, reference), [(1 - interval) / 2, (1 + interval) / 2]);
    return sizes.map((size, at) => ({
      size,
      different: means.map(([first, second]) => between(second[at], first[at])),
      // The first groups of two studies come from one population, so they make a study with nothing to find.
      alike: means.map(([first], study) => between(means[(study + 1) % studies][0][at], first[at])),
    }));
  },
);

/** By study, group and size: draws of the compared parameter's population mean. Smaller groups are part of the largest. */
const runStudies = defineRoutine(
  import.meta.url,
  "studies",
  async (input: StudiesInput & { numbers: number[] }, context) => {
    const studies: Float64Array[][][] = [];
    for (const number of input.numbers) {
      studies.push([await runGroup(input, number, 0, context), await runGroup(input, number, 1, context)]);
    }
    return studies;
  },
);

async function runGroup(
  input: StudiesInput,
  number: number,
  group: number,
  context: WorkContext,
): Promise<Float64Array[]> {
  const { seed, populations, sizes, hyperpriors, compared } = input;
  const study = await openStudy(input);
  const { free } = study.prior;
  const stream = `power ${number} ${group}`;
  const participants = simulateGroup(study, populations[group], Math.max(...sizes), randomStream(seed, stream));
  const people = (await fitBatch.run({ ...input, participants, stream }, context)).map(({ draws }) => draws);
  return sizes.map((size) => {
    const { draws } = new PopulationPosterior(people.slice(0, size), free, hyperpriors).sample(
      CHAIN,
      randomStream(seed, stream, size),
    );
    return momentsOf(draws, free)[compared].mean;
  });
}

function simulateGroup(
  { model, experiment, prior }: Study,
  population: Population,
  count: number,
  random: Random,
): Participant[] {
  const distributions = prior.free.map((parameter, at) =>
    truncated(normal(population[at].mean, population[at].sd), ...boundsOf(parameter)),
  );
  return times(count, (person) => {
    const values = prior.valuesAt(
      prior.free.map(({ constrain }, at) => constrain(distributions[at].quantile(random.uniform()))),
    );
    return { id: String(person + 1), data: model.simulate(values, experiment.drawDesign(random), random) };
  });
}

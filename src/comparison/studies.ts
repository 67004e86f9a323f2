import { groupBy, times } from "../common/lists.ts";
import { defineJob, defineRoutine, type JobContext } from "../engine/job.ts";
import { mean, quantiles } from "../stats/describe.ts";
import { type ModelFrequencies, modelFrequencies } from "../stats/model-frequencies.ts";
import { type Random, randomStream } from "../stats/random.ts";
import { eachSimulation, type Tested } from "./test-sets.ts";

/** A study finds a model when its protected exceedance probability is above this. */
export const CONVINCING = 0.95;
const PARTICLES = 1000;

/** How studies of one size turn out. Lists are by the model that most people follow. */
export interface Outcome {
  participants: number;
  detection: number[];
  /** The mean width of the 95% interval for that model's frequency. */
  width: number[];
  /** The share of studies that find a model when all are equally common. */
  falsePositives: number;
}

interface Plan {
  seed: number;
  /** Of the population, who follow the most common model. The other models share the rest evenly. */
  share: number;
  studies: number;
}

/** People are weighed once, and each study draws its own from that pool, so further studies cost next to nothing. */
export const studiesJob = defineJob(
  import.meta.url,
  "studies",
  (input: Plan & Tested & { participants: number[] }, context: JobContext) => {
    const { seed, share, studies } = input;
    const byTruth = groupBy(eachSimulation(input), ({ truth }) => truth);
    const pools = times(byTruth.size, (model) => byTruth.get(model)?.map(({ support }) => support.logEvidence) ?? []);
    const sizes = input.participants.map((participants) => ({ seed, share, studies, pools, participants }));
    return context.map(studiesOfOneSize, sizes, {
      total: sizes.length * studies * (pools.length + 1),
      unit: "studies",
    });
  },
);

export const studiesOfOneSize = defineRoutine(
  import.meta.url,
  "studies",
  (input: Plan & { pools: number[][][]; participants: number }): Outcome => {
    const { seed, share, studies, pools, participants } = input;
    const run = <Result>(
      label: string | number,
      drawModel: (random: Random) => number,
      read: (found: ModelFrequencies) => Result,
    ): Result[] =>
      times(studies, (study) => {
        const random = randomStream(seed, "studies", participants, label, study);
        const people = times(participants, () => pools[drawModel(random)]).map(
          (pool) => pool[random.below(pool.length)],
        );
        return read(modelFrequencies(people, PARTICLES, random));
      });

    const byModel = pools.map((_, model) =>
      run(
        model,
        (random) => (random.bernoulli(share) ? model : (model + 1 + random.below(pools.length - 1)) % pools.length),
        ({ draws, protectedExceedance }) => {
          const [low, high] = quantiles(draws[model], [0.025, 0.975]);
          return { found: Number(protectedExceedance[model] > CONVINCING), width: high - low };
        },
      ),
    );
    const alarms = run(
      "equal",
      (random) => random.below(pools.length),
      (found) => Number(Math.max(...found.protectedExceedance) > CONVINCING),
    );
    return {
      participants,
      detection: byModel.map((results) => mean(results.map(({ found }) => found))),
      width: byModel.map((results) => mean(results.map(({ width }) => width))),
      falsePositives: mean(alarms),
    };
  },
);

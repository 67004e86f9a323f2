import { times } from "../../common/lists.ts";
import { defineJob, defineRoutine } from "../../engine/job.ts";
import { type Task, task } from "../../engine/task.ts";
import { type Named, named } from "../../experiment/naming.ts";
import { openStudy, type Study } from "../../models/study.ts";
import { misfitTest, predictiveBands } from "../../stats/predictive.ts";
import { randomStream } from "../../stats/random.ts";
import { clamp } from "../../stats/special.ts";
import { batchesOf, type Fitted, fittedSample } from "../../workflow/fitted.ts";
import type { Workflow } from "../../workflow/workflow.ts";
import type { Prediction } from "./bands.ts";

/** Observed profiles beside those of data simulated from the posteriors. */
export interface Replication {
  people: (Compared & Named)[];
  /** The mean over participants. */
  group: Compared;
}

type Compared = Prediction & { pValue: number };

export function replicationOf(workflow: Workflow): Task<Replication> {
  return task(replicateJob, "Simulate from the posteriors", fittedSample(workflow));
}

/** Simulations in all, shared among the participants. 39 each is the fewest that can give a p-value of 0.025. */
const BUDGET = 10_000;

const replicateJob = defineJob<Fitted, Replication>(import.meta.url, "replicate", async (input, context) => {
  const replicates = clamp(Math.round(BUDGET / input.fits.length), 39, 999);
  const batches = batchesOf(input, Math.ceil(BUDGET / 4 / replicates)).map((batch) => ({ ...batch, replicates }));
  return combine(await context.map(replicateBatch, batches, { total: input.fits.length, unit: "participants" }));
});

const replicateBatch = defineRoutine(import.meta.url, "replicate", async (batch: Fitted & { replicates: number }) =>
  replicate(await openStudy(batch), batch),
);

interface Replicated {
  people: Replication["people"];
  /** Profiles summed over people: the observed one first, then each replicate. */
  sums: Sum[];
}

/** At each position, the total of the values and how many there were. */
interface Sum {
  total: number[];
  count: number[];
}

/** A replicate goes through the participant's own design, so feedback that depends on responses is made anew. */
export function replicate(
  { model, experiment, prior }: Study,
  { seed, participants, fits, replicates }: Fitted & { replicates: number },
): Replicated {
  const sums = times(replicates + 1, (): Sum => ({ total: [], count: [] }));
  const people = participants.map(({ id, data }, person) => {
    const random = randomStream(seed, "replicate", id);
    const design = experiment.designOf(data);
    const { draws } = fits[person];
    const simulated = times(replicates, () => {
      const draw = random.below(draws[0].length);
      return model.simulate(prior.valuesAt(draws.map((column) => column[draw])), design, random);
    });
    const profiles = [data, ...simulated].map((each) => experiment.profile.of(each));
    profiles.forEach((profile, index) => {
      add(sums[index], profile);
    });
    return { ...named(participants[person]), ...compare(profiles) };
  });
  return { people, sums };
}

export function combine(batches: Replicated[]): Replication {
  const means = batches[0].sums.map((_, index) => {
    const sum: Sum = { total: [], count: [] };
    for (const { sums } of batches) add(sum, sums[index].total, sums[index].count);
    return sum.total.map((total, at) => total / sum.count[at]);
  });
  return { people: batches.flatMap(({ people }) => people), group: compare(means) };
}

/** The observed profile is the first. */
function compare(profiles: number[][]): Compared {
  const [observed, ...simulated] = profiles;
  return { observed, bands: predictiveBands(simulated), pValue: misfitTest(profiles)(observed) };
}

function add({ total, count }: Sum, values: number[], counts?: number[]): void {
  for (let at = 0; at < values.length; at++) {
    const isMeasured = !Number.isNaN(values[at]);
    total[at] = (total[at] ?? 0) + (isMeasured ? values[at] : 0);
    count[at] = (count[at] ?? 0) + (counts?.[at] ?? Number(isMeasured));
  }
}

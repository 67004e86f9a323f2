import { times } from "../common/lists.ts";
import { defineJob, defineRoutine } from "../engine/job.ts";
import { sendOnce } from "../engine/send-once.ts";
import type { Participant } from "../experiment/data-set.ts";
import type { Setup } from "../models/model.ts";
import { openStudy } from "../models/study.ts";
import { randomStream } from "../stats/random.ts";

export interface SimulateInput extends Setup {
  count: number;
  /** Names the random streams. */
  stream: string;
}

/** Participants are drawn in chunks of this many, each chunk from its own stream. */
const CHUNK = 500;

export const simulateChunk = defineRoutine(
  import.meta.url,
  "simulate",
  async (input: SimulateInput & { first: number }) => {
    const { model, experiment, prior } = await openStudy(input);
    const random = randomStream(input.seed, "simulate", input.stream, input.first);
    return times(Math.min(CHUNK, input.count - input.first), (index): Participant => {
      const truth = prior.draw(random);
      return {
        id: String(input.first + index + 1),
        data: model.simulate(truth, experiment.drawDesign(random), random),
        truth,
      };
    });
  },
);

export function simulationChunks(input: SimulateInput): (SimulateInput & { first: number })[] {
  sendOnce(input.designs);
  return times(Math.ceil(input.count / CHUNK), (chunk) => ({ ...input, first: chunk * CHUNK }));
}

/** Participants drawn from the prior, numbered from 1, with their true values. */
export const simulateJob = defineJob<SimulateInput, Participant[]>(
  import.meta.url,
  "simulate",
  async (input, context) =>
    (await context.map(simulateChunk, simulationChunks(input), { total: input.count, unit: "data sets" })).flat(),
);

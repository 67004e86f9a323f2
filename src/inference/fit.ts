import { chunksOf } from "../common/lists.ts";
import { defineJob, defineRoutine, type WorkContext } from "../engine/job.ts";
import { sendOnce } from "../engine/send-once.ts";
import type { Participant } from "../experiment/data-set.ts";
import type { Setup } from "../models/model.ts";
import { openStudy } from "../models/study.ts";
import { randomStream } from "../stats/random.ts";
import { methodNamed } from "./list.ts";
import type { Fit, Request } from "./method.ts";
import { screened } from "./screening/screen.ts";

export interface FitInput extends Setup {
  /** The method, the number of draws, and that method's own settings under its name. */
  inference: { method: string; draws: number } & Record<string, unknown>;
  trained?: unknown;
  participants: (Participant & Pick<Request, "guess">)[];
  /** Names the random streams, together with each participant's id. */
  stream: string;
  /** Whether to flag responses that the model could hardly have produced. */
  screen?: boolean;
}

/** How to fit, for jobs that make their own data sets. */
export type FitRecipe = Omit<FitInput, "participants" | "stream">;

export function methodSettings(inference: FitInput["inference"]): Record<string, unknown> {
  return inference[inference.method] as Record<string, unknown>;
}

export const fitBatch = defineRoutine(import.meta.url, "fit", async (input: FitInput, context: WorkContext) => {
  const { seed, inference, trained, participants, stream } = input;
  const settings = methodSettings(inference);
  const study = await openStudy(input);
  const method = methodNamed(inference.method);
  const fit = await method.createFitter({ study, settings, trained }, context);
  const batch = participants.map(({ id, data, guess }) => ({
    data,
    guess,
    random: randomStream(seed, "fit", stream, id),
  }));
  const fits = await fit(batch, inference.draws);
  return input.screen ? screened(fits, participants, { study, seed, isExact: method.exact }) : fits;
});

export const fitJob = defineJob<FitInput, Fit[]>(import.meta.url, "fit", async (input, context) => {
  sendOnce(input.designs, input.trained);
  const batches = chunksOf(input.participants, methodNamed(input.inference.method).batchSize);
  const inputs = batches.map((participants) => ({ ...input, participants }));
  return (await context.map(fitBatch, inputs, { total: input.participants.length, unit: "data sets" })).flat();
});

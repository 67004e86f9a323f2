import { times } from "../common/lists.ts";
import type { Task } from "../engine/task.ts";
import type { Participant } from "../experiment/data-set.ts";
import type { Fit } from "../inference/method.ts";
import type { Setup } from "../models/model.ts";
import type { Sample, Workflow } from "./workflow.ts";

/** The input of a job that works on participants and their posteriors. */
export interface Fitted extends Setup {
  participants: Participant[];
  fits: Fit[];
}

export function fittedSample({
  setup,
  sample,
  posterior,
}: Workflow): Setup & Pick<Sample, "participants"> & { fits: Task<Fit[]> } {
  return { ...setup, participants: sample.participants, fits: posterior };
}

export function batchesOf(input: Fitted, size: number): Fitted[] {
  return times(Math.ceil(input.fits.length / size), (batch) => ({
    ...input,
    participants: input.participants.slice(batch * size, (batch + 1) * size),
    fits: input.fits.slice(batch * size, (batch + 1) * size),
  }));
}

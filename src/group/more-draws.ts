import { groupBy } from "../common/lists.ts";
import type { JobContext } from "../engine/job.ts";
import { type FitInput, fitJob } from "../inference/fit.ts";
import type { Fit } from "../inference/method.ts";

/** Fitted participants, with what it takes to fit them again. */
export interface Refittable extends Omit<FitInput, "stream"> {
  fits: Fit[];
  /** The method whose fits the audit put in place of the network's. */
  exact?: FitInput["inference"];
}

const GROWTH = 4;

/**
 * Fits people again from fresh streams, so that with the new draws they have `GROWTH` times as many.
 * Each keeps the method of their reported fit: where the audit found the network far off, it must add no draws.
 */
export async function drawMore(
  { fits, exact, ...fitting }: Refittable,
  people: number[],
  round: number,
  context: JobContext,
): Promise<Map<number, Fit>> {
  const draws = fitting.inference.draws * (GROWTH - 1) * GROWTH ** (round - 1);
  const inferenceOf = (person: number): FitInput["inference"] =>
    fits[person].method === exact?.method ? exact : fitting.inference;

  const more = new Map<number, Fit>();
  for (const [inference, some] of groupBy(people, inferenceOf)) {
    const participants = some.map((person) => fitting.participants[person]);
    const input = { ...fitting, inference: { ...inference, draws }, participants, stream: `group ${round}` };
    for (const [at, fit] of (await fitJob.run(input, context)).entries()) more.set(some[at], fit);
  }
  return more;
}

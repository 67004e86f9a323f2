import { defineJob, defineRoutine, type Job } from "../../engine/job.ts";
import { sendOnce } from "../../engine/send-once.ts";
import type { DataSet } from "../../experiment/data-set.ts";
import type { Fit } from "../../inference/method.ts";
import { openStudy, type Study } from "../../models/study.ts";
import { batchesOf, type Fitted } from "../../workflow/fitted.ts";

const BATCH = 10;

/** A job that works something out from each participant's fit, on all cores. */
export function defineEachFit<Result>(
  module: string,
  name: string,
  run: (study: Study, data: DataSet, fit: Fit) => Result,
): Job<Fitted, Result[]> {
  const routine = defineRoutine(module, name, async (batch: Fitted) => {
    const study = await openStudy(batch);
    return batch.fits.map((fit, at) => run(study, batch.participants[at].data, fit));
  });
  return defineJob(module, name, async (input, context) => {
    sendOnce(input.designs);
    const counted = { total: input.fits.length, unit: "participants" };
    return (await context.map(routine, batchesOf(input, BATCH), counted)).flat();
  });
}

/** Among many participants, a few cross any threshold by chance. */
export function severity(troubled: number, total: number): "warn" | "fail" {
  return troubled > total / 20 ? "fail" : "warn";
}

/** A title puts a table on the page, where a long one would bury the rest. */
export function titleIfShort(rows: unknown[], title: string): string | undefined {
  return rows.length <= 12 ? title : undefined;
}

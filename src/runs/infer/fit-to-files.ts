import { join } from "node:path";
import { chunksOf } from "../../common/lists.ts";
import { csvText } from "../../data/csv-text.ts";
import { inTurn } from "../../engine/in-turn.ts";
import { defineRoutine, type JobContext } from "../../engine/job.ts";
import { sendOnce } from "../../engine/send-once.ts";
import { named } from "../../experiment/naming.ts";
import type { Table } from "../../findings/findings.ts";
import { type FitInput, fitBatch } from "../../inference/fit.ts";
import { methodNamed } from "../../inference/list.ts";
import type { Priors } from "../../models/model.ts";
import { openStudy } from "../../models/study.ts";
import { drawsCsv } from "../../workflow/estimates/draws-csv.ts";
import { type Estimate, flagHeadlines, overviewTables } from "../../workflow/estimates/overview.ts";
import { evidenceTable, summarise, summaryTable } from "../../workflow/estimates/tables.ts";
import { type Pieces, writeInPieces } from "../output-files.ts";
import { fitReweighted } from "./reweight.ts";

/** What `infer` has to say when it is done. */
export interface Inferred {
  files: string[];
  tables: Table[];
  headlines: string[];
}

/** With `newPriors`, posteriors under the priors of the training are reweighted to those. */
type InferInput = FitInput & { newPriors?: Priors };

/** A batch holds at most this many draws, which keeps memory flat however many are asked for. */
const DRAWS_IN_A_BATCH = 100_000;

const fitRows = defineRoutine(
  import.meta.url,
  "fit_rows",
  async (input: InferInput & { out: string; header: boolean }, context) => {
    const { participants, newPriors, out, header } = input;
    const { prior } = await openStudy({ ...input, priors: newPriors ?? input.priors });
    const fits = await (newPriors ? fitReweighted(input, newPriors, context) : fitBatch.run(input, context));
    const summaries = fits.map(({ draws }) => draws.map(summarise));
    const tables = [summaryTable(participants, fits, prior, summaries), evidenceTable(participants, fits) ?? []].flat();
    const pieces: Pieces = Object.fromEntries(
      tables.map((table) => [join(out, `${table.name}.csv`), csvText(table, { header })]),
    );
    pieces[join(out, "draws.csv")] = drawsCsv(participants, fits, prior, { header });
    const estimates = participants.map(
      (one, i): Estimate => ({ ...named(one), flag: fits[i].flag, summaries: summaries[i] }),
    );
    return { pieces, estimates };
  },
);

/** Fits participants batch by batch, and streams their rows into summary.csv, draws.csv and evidence.csv. */
export async function fitToFiles(input: InferInput, out: string, context: JobContext): Promise<Inferred> {
  const { inference, participants } = input;
  sendOnce(input.designs, input.trained);
  const size = Math.min(methodNamed(inference.method).batchSize, Math.ceil(DRAWS_IN_A_BATCH / inference.draws));
  const batches = chunksOf(participants, size).map((batch, i) => ({
    ...input,
    participants: batch,
    out,
    header: i === 0,
  }));
  const estimates: Estimate[] = [];

  async function* fitted(): AsyncGenerator<Pieces> {
    for await (const batch of inTurn(batches, 4 * context.threads, (next) => context.offload(fitRows, next))) {
      estimates.push(...batch.estimates);
      context.progress({ done: estimates.length, total: participants.length, unit: "participants" });
      yield batch.pieces;
    }
  }

  const files = await writeInPieces(fitted());
  const { prior } = await openStudy(input);
  return {
    files,
    tables: overviewTables(estimates, prior.free).filter(({ headline }) => headline),
    headlines: flagHeadlines(estimates),
  };
}

import { csvText } from "../data/csv-text.ts";
import { dataTable } from "../data/data-table.ts";
import { inTurn } from "../engine/in-turn.ts";
import { defineRoutine, type JobContext } from "../engine/job.ts";
import { valueUncached } from "../engine/uncached.ts";
import type { Setup } from "../models/model.ts";
import { type SimulateInput, simulateChunk, simulationChunks } from "../workflow/simulate.ts";
import { type Pieces, writeInPieces } from "./output-files.ts";

const simulateRows = defineRoutine(
  import.meta.url,
  "simulate_rows",
  async (input: SimulateInput & { first: number }, context) =>
    csvText(dataTable(await simulateChunk.run(input, context)), { header: input.first === 0 }),
);

/** Streams simulated participants into a data file, so that memory does not grow with their number. */
export async function simulateToFile(setup: Setup, count: number, file: string, context: JobContext): Promise<void> {
  const chunks = simulationChunks({ ...(await valueUncached<Setup>(setup, context)), count, stream: "file" });
  await writeInPieces(
    inTurn(chunks, 2 * context.threads, async (chunk): Promise<Pieces> => {
      const text = await context.offload(simulateRows, chunk);
      context.progress({ done: chunk.first, total: count, unit: "participants" });
      return { [file]: text };
    }),
  );
}

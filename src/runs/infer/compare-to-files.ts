import { join } from "node:path";
import { csvText } from "../../data/csv-text.ts";
import type { JobContext } from "../../engine/job.ts";
import { runUncached } from "../../engine/uncached.ts";
import type { Section } from "../../findings/findings.ts";
import { writeInPieces } from "../output-files.ts";
import type { Inferred } from "./fit-to-files.ts";

/** Works out a comparison's sections, and writes their tables. */
export async function compareToFiles(sections: Section[], out: string, context: JobContext): Promise<Inferred> {
  const found = await runUncached(
    sections.map(({ findings }) => findings),
    context,
  );
  const tables = found.flatMap((findings) => findings.tables ?? []);
  return {
    files: await writeInPieces(tables.map((table) => ({ [join(out, `${table.name}.csv`)]: csvText(table) }))),
    tables: tables.filter(({ headline }) => headline),
    headlines: found.flatMap(({ headlines = [] }) => headlines),
  };
}

import { compareRuns } from "../../runs/compare/compare.ts";
import { comparedAsJson } from "../../runs/compare/json.ts";
import type { SharedOptions } from "../options.ts";
import { indented, print, printJson, tableLines } from "../print.ts";

export async function compare(runs: string[], { runsDir, out, json }: SharedOptions & { out?: string }): Promise<void> {
  const compared = compareRuns(runs, runsDir);
  const page = out && (await (await import("../../runs/compare/page.ts")).writePage(compared, out));
  if (json) return printJson({ ...comparedAsJson(compared), page });
  const { lineup, tables, conclusions, caveats } = compared;
  const paragraphs = [
    ...Object.values(tables).flatMap((part) =>
      part.map((table) => [table.title, ...indented(tableLines(table, Infinity))]),
    ),
    lineup.settings.length === 0 ? ["These runs have the same settings."] : [],
    conclusions,
    caveats.map((caveat) => `Note: ${caveat}`),
    [page ? `Page: ${page}` : "For a page with the priors and posteriors overlaid, add --out FOLDER."],
  ];
  print(paragraphs.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n"));
}

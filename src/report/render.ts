import { csvText } from "../data/csv-text.ts";
import { defineWorkerJob } from "../engine/job.ts";
import type { Files, Findings, Table, Verdict } from "../findings/findings.ts";
import type { ReportSettings } from "./settings.ts";
import { showTable, toLatex, toMarkdown } from "./tables.ts";

/** Findings turned into files, with what the page and the terminal show of them. */
export interface Rendered {
  verdict?: Verdict;
  notes: string[];
  headlines: string[];
  /** Those with a title or a headline. */
  tables: Table[];
  figures: { name: string; caption: string; svg: string; widthInEms: number }[];
  files: Files;
}

export const renderJob = defineWorkerJob<{ findings: Findings; report: ReportSettings }, Rendered>(
  import.meta.url,
  "render",
  ({ findings, report }) => renderFindings(findings, report),
);

export async function renderFindings(findings: Findings, settings: ReportSettings): Promise<Rendered> {
  const { verdict, notes = [], headlines = [], tables = [], figures = [] } = findings;
  const files: Files = { ...findings.files };
  for (const table of tables) {
    files[`${table.name}.csv`] = csvText(table);
    if (!table.title) continue;
    const shown = showTable(table);
    files[`tables/${table.name}.tex`] = toLatex(shown);
    files[`tables/${table.name}.md`] = toMarkdown(shown);
  }

  const drawn: Rendered["figures"] = [];
  for (const figure of figures) {
    const [{ drawSvg }, { toPdf, toPng }] = await Promise.all([
      import("./figures/svg.ts"),
      import("./figures/convert.ts"),
    ]);
    const drawing = await drawSvg(figure, settings);
    const writers = { svg: () => drawing.svg, png: toPng, pdf: toPdf };
    for (const format of settings.formats) {
      files[`figures/${figure.name}.${format}`] = await writers[format](drawing, settings);
    }
    drawn.push({
      name: figure.name,
      caption: figure.caption,
      svg: drawing.svg,
      widthInEms: Math.round(drawing.width / settings.font_size),
    });
  }
  const shownTables = tables.filter(({ title, headline }) => title || headline);
  return { verdict, notes, headlines, tables: shownTables, figures: drawn, files };
}

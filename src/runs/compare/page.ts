import { join } from "node:path";
import { InputError } from "../../common/errors.ts";
import { mapValues } from "../../common/lists.ts";
import type { Figure, Findings, Table } from "../../findings/findings.ts";
import { type PageSection, renderPage, withName } from "../../report/page.ts";
import { type Rendered, renderFindings } from "../../report/render.ts";
import { REPORT_SCHEMA, type ReportSettings } from "../../report/settings.ts";
import { findManifest } from "../manifest.ts";
import { requireFreeFor, writeInPieces } from "../output-files.ts";
import type { Compared } from "./compare.ts";
import { few } from "./conclusions.ts";
import { calibrationFigure, recoveryFigure } from "./figures/checks.ts";
import { designFigure } from "./figures/design.ts";
import { meansFigure, modelsFigure, shiftsFigure } from "./figures/participants.ts";
import { posteriorsFigure } from "./figures/posteriors.ts";
import { NOTABLE_SD_RATIO, NOTABLE_SHIFT, type Shift } from "./shifts.ts";

const PAGE = "compare.html";

/** Writes the page, with its figures and tables, and returns its path. Every file's name starts with `compare`. */
export async function writePage(compared: Compared, out: string): Promise<string> {
  requireFreeFor("folder", out);
  if (findManifest(out)) throw new InputError(`--out: ${out} is a run folder. Choose another folder for the page.`);
  const { runs } = compared.lineup;
  const { settings } = runs[0].manifest;
  const look = mapValues(REPORT_SCHEMA.properties, (key, name) => settings[`report.${name}`] ?? key.default);
  const sections: (PageSection & Rendered)[] = [];
  for (const { name, title, ...findings } of await sectionsOf(compared))
    sections.push({ name, title, ...(await renderFindings(findings, look as ReportSettings)) });
  const names = [...new Set(runs.map(({ name, manifest }) => manifest.sweep?.name ?? name))];
  const page = withName(await renderPage({ sections }), `Comparing ${few(names)}`);
  const files = [...sections.flatMap((section) => Object.entries(section.files)), [PAGE, page] as const];
  await writeInPieces(files.map(([name, content]) => ({ [join(out, name)]: content })));
  return join(out, PAGE);
}

async function sectionsOf(compared: Compared): Promise<({ name: string; title: string } & Findings)[]> {
  const { lineup, conclusions, caveats, shifts, tables } = compared;
  const drawn = (...figures: (Figure | undefined)[]): Figure[] => figures.filter((figure) => figure !== undefined);
  const sections = [
    {
      name: "conclusions",
      title: "What changes",
      headlines: conclusions.slice(0, 1),
      notes: [...conclusions.slice(1), ...caveats],
      tables: tables.runs,
    },
    {
      name: "estimates",
      title: "Estimates",
      notes: shifts.length > 0 ? [SHIFT_NOTE] : [],
      tables: [...tables.estimates, ...(shifts.length > 0 ? [everyShift(shifts)] : [])],
      figures: drawn(
        await posteriorsFigure(lineup, shifts),
        shiftsFigure(lineup, shifts),
        meansFigure(lineup),
        modelsFigure(lineup),
      ),
    },
    {
      name: "checks",
      title: "Recovery and calibration",
      tables: tables.checks,
      figures: drawn(designFigure(lineup), recoveryFigure(lineup), calibrationFigure(lineup)),
    },
  ];
  return sections.filter((section) => section.tables.length > 0);
}

const SHIFT_NOTE = `A shift is the change in a participant's posterior mean, in posterior SDs. A posterior counts as changed if it shifts by ${NOTABLE_SHIFT} or more, or becomes ${NOTABLE_SD_RATIO} times as wide or narrow. Every participant's shift is in compare_shifts.csv.`;

function everyShift(shifts: Shift[]): Table {
  return {
    name: "compare_shifts",
    columns: ["run", "from", "subject", "parameter", "shift", "sd_ratio"],
    rows: shifts.map(({ run, from, subject, parameter, shift, sdRatio }) => [
      run,
      from,
      subject,
      parameter,
      shift,
      sdRatio,
    ]),
  };
}

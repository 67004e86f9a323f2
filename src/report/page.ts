import { readFileSync } from "node:fs";
import { packageFile, packageInfo } from "../common/package.ts";
import type { Files } from "../findings/findings.ts";
import type { Rendered } from "./render.ts";
import { showTable } from "./tables.ts";

export interface PageSection extends Omit<Rendered, "files"> {
  name: string;
  title: string;
}

export interface Page {
  sections: PageSection[];
  /** The resolved spec as YAML, shown at the end. */
  spec?: string;
}

const ROWS_SHOWN = 60;
/** Users' text is escaped on the page, so none of it can look like this. */
const NAME_SLOT = "<!--name-->";

/** The template is an argument so that a task which draws a page has it in its key. */
export function pageTemplate(): string {
  return readFileSync(packageFile("templates/report.html"), "utf8");
}

/** One self-contained page: verdicts first, then each section. `withName` gives it its heading. */
export async function renderPage({ sections, spec }: Page, template = pageTemplate()): Promise<string> {
  const { Eta } = await import("eta");
  const shown = sections.filter(hasContent).map((section) => ({
    ...section,
    tables: section.tables.map((table) => ({
      ...showTable({ ...table, rows: table.rows.slice(0, ROWS_SHOWN) }),
      note: table.note,
      total: table.rows.length,
    })),
  }));
  return new Eta().renderString(template, { sections: shown, spec, name: NAME_SLOT, version: packageInfo.version });
}

function hasContent({ verdict, notes, headlines, tables, figures }: PageSection): boolean {
  return !!verdict || [notes, headlines, tables, figures].some(({ length }) => length > 0);
}

/** Fills in the run's name, which stays out of the cache. */
export function withName(page: string, name: string): string {
  const escaped = name.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return page.split(NAME_SLOT).join(escaped);
}

/** A publication's files, ready for the folder of the run with this name. */
export function namedFiles(files: Files, name: string): Files {
  return { ...files, "report.html": withName(String(files["report.html"]), name) };
}

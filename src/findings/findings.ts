import type { Task } from "../engine/task.ts";
import type { Chart } from "./charts/chart.ts";

/** What one part of a run has to show. Plain data: turning it into files and a page is the report's job. */
export interface Findings {
  verdict?: Verdict;
  /** Sentences for the page. */
  notes?: string[];
  /** Sentences that the terminal shows too. */
  headlines?: string[];
  tables?: Table[];
  figures?: Figure[];
  /** Other files for the run folder, by their path in it. */
  files?: Files;
}

export type Files = Record<string, string | Uint8Array>;

export interface Verdict {
  verdict: "pass" | "warn" | "fail";
  /** One plain sentence on what was found and, unless it passed, what to change. */
  message: string;
}

/** Undefined and NaN are written as empty cells. */
export type Cell = string | number | undefined;

export interface Table {
  /** Written as `<name>.csv`. */
  name: string;
  columns: string[];
  rows: Cell[][];
  /** A table with a title is also shown on the page, and written for papers. */
  title?: string;
  /** How to read it, shown below it on the page. */
  note?: string;
  /** Whether the terminal shows it too. */
  headline?: boolean;
}

export interface Figure {
  /** Written as `figures/<name>.svg` and so on. */
  name: string;
  /** What it shows and how to read it. */
  caption: string;
  chart: Chart;
}

/** A run is a list of these: the estimates, each check, and so on. */
export interface Section {
  /** A check's name, for checks. */
  name: string;
  title: string;
  findings: Task<Findings>;
  /** Bulky files, which go to the run folder without passing through the report. */
  attachments?: Task<Files>;
}

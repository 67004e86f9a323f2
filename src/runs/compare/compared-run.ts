import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cleanCell, numberIn } from "../../common/csv/cells.ts";
import { forEachRow, openCsv } from "../../common/csv/file.ts";
import { InputError } from "../../common/errors.ts";
import { groupBy, heaviestEntry } from "../../common/lists.ts";
import type { Parameter } from "../../models/model.ts";
import { type FreeParameter, JointPrior } from "../../models/prior.ts";
import type { Summary } from "../../workflow/estimates/tables.ts";
import { FINGERPRINTS_FILE, type Manifest } from "../manifest.ts";
import type { LocatedRun } from "./locate.ts";

export type Row = Record<string, string>;

export type Estimate = Pick<Summary, "mean" | "sd" | "q05" | "q50" | "q95"> & { flag: string };

const USUAL_COLUMN = /^(subject|parameter|mean|sd|q\d+|flag|metric|model|probability)$/i;

/** A run folder, read for comparing. It needs neither the cache nor the model. */
export class ComparedRun {
  /** A, B, … Z, AA, AB and so on. */
  readonly label: string;
  readonly name: string;
  readonly folder: string;
  readonly manifest: Manifest;
  /** A hash of each participant's data, by id. */
  readonly fingerprints: Map<string, string>;
  /** The parameters that it estimates, by name. */
  readonly free: Map<string, FreeParameter>;
  /** By parameter, and then by participant. */
  readonly estimates = new Map<string, Map<string, Estimate>>();
  /** For a comparison of models: by participant, and then by model. */
  readonly probabilities = new Map<string, Map<string, number>>();
  private readonly tables = new Map<string, Row[]>();

  constructor({ name, folder, manifest }: LocatedRun, index: number) {
    this.label = labelAt(index);
    this.name = name;
    this.folder = folder;
    this.manifest = manifest;
    const { free } = new JointPrior(manifest.files["summary.csv"] ? (manifest.parameters as Parameter[]) : [], {});
    this.free = new Map(free.map((parameter) => [parameter.name, parameter]));
    this.fingerprints = readFingerprints(this.file(FINGERPRINTS_FILE));
    for (const [parameter, rows] of groupBy(this.rows("summary"), (row) => row.parameter))
      this.estimates.set(parameter, new Map(rows.map((row) => [row.subject, estimateIn(row)])));
    const isWhole = (estimates?: Map<string, Estimate>): boolean =>
      [...this.fingerprints.keys()].every((id) => Number.isFinite(estimates?.get(id)?.mean));
    if (!free.every(({ name }) => isWhole(this.estimates.get(name)))) throw damaged(this.file("summary.csv"));
    for (const [subject, rows] of groupBy(this.rows("comparison"), (row) => row.subject))
      this.probabilities.set(subject, new Map(rows.map((row) => [row.model, numberIn(row.probability)])));
  }

  /** The rows of `<table>.csv`, or none if the run did not write one. */
  rows(table: string): Row[] {
    const name = `${table}.csv`;
    const rows = this.tables.get(name) ?? (this.manifest.files[name] ? readRows(this.file(name)) : []);
    this.tables.set(name, rows);
    return rows;
  }

  file(name: string): string {
    const file = join(this.folder, name);
    if (existsSync(file)) return file;
    throw damaged(file);
  }

  /** The ids under which both runs fitted the very same responses. */
  sharedWith(other: ComparedRun): string[] {
    return [...this.fingerprints.keys()].filter((id) => other.fingerprints.get(id) === this.fingerprints.get(id));
  }
}

export function mostProbable(probabilities: Map<string, number>): string {
  return heaviestEntry(probabilities)[0];
}

function labelAt(index: number): string {
  return (index >= 26 ? labelAt(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
}

function estimateIn(row: Row): Estimate {
  const [mean, sd, q05, q50, q95] = [row.mean, row.sd, row.q05, row.q50, row.q95].map((cell = "") => numberIn(cell));
  return { mean, sd, q05, q50, q95, flag: row.flag ?? "" };
}

/** A file that has been through a spreadsheet still reads. */
function readRows(file: string): Row[] {
  const csv = openCsv(file, (name) => USUAL_COLUMN.test(name));
  const names = csv.header.map((name) => (USUAL_COLUMN.test(name) ? name.toLowerCase() : name));
  const rows: Row[] = [];
  forEachRow(csv, (cells) => rows.push(Object.fromEntries(names.map((name, at) => [name, cleanCell(cells[at])]))));
  return rows;
}

function readFingerprints(file: string): Map<string, string> {
  try {
    return new Map(Object.entries(JSON.parse(readFileSync(file, "utf8"))));
  } catch {
    throw damaged(file);
  }
}

export function damaged(file: string): InputError {
  return new InputError({
    message: "this file is missing, or no longer as the run wrote it. Run its spec again.",
    place: { file },
  });
}

import Papa from "papaparse";
import { sha256 } from "../digest.ts";
import { InputError } from "../errors.ts";
import { readBytes, textOf } from "../text-file.ts";
import { countOf } from "../words.ts";
import { cleanCell, nameKey } from "./cells.ts";

export const MOST_BYTES = 256 * 2 ** 20;
const MOST_TITLE_ROWS = 100;
const HEADER_WITHIN = 2 ** 18;
/** In order of preference. */
const DELIMITERS = [",", ";", "\t", "|", " "];

/** A delimited file whose header has been found. */
export interface CsvFile {
  path: string;
  sha256: string;
  delimiter: string;
  header: string[];
  headerLine: number;
  /** All that follows the header. */
  body: string;
}

/** The header is the row, under whichever separator, that holds the most names that the caller expects. */
export function openCsv(path: string, isExpected: (name: string) => boolean): CsvFile {
  const bytes = readBytes(path, { maxBytes: MOST_BYTES });
  const text = textOf(path, bytes);
  const best = DELIMITERS.flatMap((delimiter) => firstRows(text, delimiter))
    .map((row) => ({ ...row, score: headerScore(row.cells, isExpected) }))
    .reduce((leader, row) => (row.score > leader.score ? row : leader), { cells: [], delimiter: "", end: 0, score: 0 });
  if (best.score === 0) {
    const message = "this file is empty. It needs a row of column names, with rows of values below.";
    throw new InputError({ message, place: { file: path, line: 1 } });
  }
  const { cells, delimiter, end } = best;
  const body = text.slice(end);
  const header = hasRowNames(body, delimiter, cells) ? ["", ...cells] : cells;
  return { path, sha256: sha256(bytes), delimiter, header, headerLine: 1 + linesIn(text, 0, end - 1), body };
}

/** Calls `visit` with each row's cells, as written. Skips empty rows, `#` comments and repeats of the header. */
export function forEachRow(file: CsvFile, visit: (cells: string[], line: number) => void): void {
  const { path, body, delimiter, header } = file;
  const named = header.findLastIndex((name) => name !== "") + 1;
  let [line, start] = [file.headerLine + 1, 0];
  const fail = (message: string): never => {
    throw new InputError({ message, place: { file: path, line, excerpt: body.slice(start).split("\n", 1)[0] } });
  };
  parseRows(body, delimiter, (cells, end, badQuotes) => {
    if (badQuotes) fail('a quotation mark (") in this row is not closed where its cell ends.');
    if (!isFiller(cells, header)) {
      if (cells.length < named || (cells.length > header.length && cells.slice(header.length).some(isFilled))) {
        fail(`this row has ${countOf(cells.length, "cell")}, but the header has ${named}.`);
      }
      visit(cells, line);
    }
    line += linesIn(body, start, end);
    start = end;
  });
}

export function linesIn(text: string, start = 0, end = text.length): number {
  let count = 0;
  for (let at = text.indexOf("\n", start); at >= 0 && at < end; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

function parseRows(
  text: string,
  delimiter: string,
  visit: (cells: string[], end: number, badQuotes: boolean) => void,
  preview = 0,
): void {
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    preview,
    fastMode: false,
    // Columns that are lined up with spaces have runs of them.
    step: ({ data, meta, errors }) =>
      visit(delimiter === " " ? data.filter(isFilled) : data, meta.cursor, errors.length > 0),
  });
}

function firstRows(text: string, delimiter: string): { cells: string[]; delimiter: string; end: number }[] {
  const rows: ReturnType<typeof firstRows> = [];
  const keep = (cells: string[], end: number): unknown => rows.push({ cells: cells.map(cleanCell), delimiter, end });
  parseRows(text.slice(0, HEADER_WITHIN), delimiter, keep, MOST_TITLE_ROWS + 1);
  return rows;
}

/** Without any expected name, the first row of several cells wins. */
function headerScore(cells: string[], isExpected: (name: string) => boolean): number {
  const names = new Set(cells.filter(isFilled));
  return 3 * [...names].filter(isExpected).length + Math.min(names.size, 2);
}

/** R's write.table starts every row with its quoted name, and gives that column no heading. */
function hasRowNames(body: string, delimiter: string, header: string[]): boolean {
  if (!/^"\d+"/.test(body)) return false;
  const [{ cells }] = firstRows(body, delimiter);
  return cells.length === header.length + 1 && cells.at(-1) !== "";
}

function isFiller(cells: string[], header: string[]): boolean {
  if (!cells.some(isFilled)) return true;
  if (cells[0].startsWith("# ") && cells.length < header.length) return true;
  return header.every((name, column) => repeats(cells[column] ?? "", name));
}

function repeats(cell: string, name: string): boolean {
  const text = cleanCell(cell);
  return text.length === name.length && nameKey(text) === nameKey(name);
}

function isFilled(cell: string): boolean {
  return cell.trim() !== "";
}

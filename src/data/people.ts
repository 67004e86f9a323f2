import { isBlank, quoted, valueKey } from "../common/csv/cells.ts";
import type { Sheet } from "../common/csv/sheet.ts";
import { groupBy } from "../common/lists.ts";
import { countOf, listOf } from "../common/words.ts";
import { naturalOrder } from "../experiment/trees/trees.ts";
import type { Source } from "./source.ts";

/** One participant's rows of a sheet. */
export interface Person {
  id: string;
  rows: number[];
  kept?: Record<string, string>;
}

/** Sorted by id, so that the order of the rows decides nothing. */
export function peopleOf(sheet: Sheet, columns: string[], keep: string[] = []): Person[] {
  const parts = columns.map((column) => sheet.map(column, (text, row) => idIn(sheet, column, text, row)));
  const keyOf =
    parts.length === 1 ? (row: number) => parts[0][row] : (row: number) => parts.map((part) => part[row]).join("\0");
  const people = new Map<string, Person>();
  for (const [key, rows] of groupBy(parts[0].keys(), keyOf)) {
    const id = key.replaceAll("\0", "_");
    if (people.has(id)) sheet.fail(rows[0], `${listOf(columns)} join into the id ${quoted(id)} for two participants.`);
    people.set(id, keep.length === 0 ? { id, rows } : { id, rows, kept: keptValues(sheet, id, rows, keep) });
  }
  return [...people.values()].sort((first, second) => naturalOrder(first.id, second.id));
}

/** Sorts each person's rows by the trial columns, if there are any, and refuses a trial that comes twice. */
export function orderTrials(source: Source, sheet: Sheet, people: Person[]): void {
  if (!source.has("trial")) return;
  const columns = source.columnsOf("trial");
  const numbers = columns.map((column) => sheet.numbers(column));
  const compare = (first: number, second: number): number => {
    for (const column of numbers) if (column[first] !== column[second]) return column[first] - column[second];
    return 0;
  };
  for (const { id, rows } of people) {
    rows.sort(compare);
    const at = rows.findIndex((row, position) => position > 0 && compare(rows[position - 1], row) === 0);
    if (at < 0) continue;
    const trial = columns.map((column) => `${column} ${sheet.cell(column, rows[at])}`).join(", ");
    sheet.fail(
      rows[at],
      `duplicate trial: participant ${quoted(id)} already has ${trial} ${placeSeenFrom(sheet, rows[at - 1], rows[at])}.\n` +
        "If the count restarts, name all that tells trials or people apart, as in data: { columns: { trial: [block, trial] } } " +
        "or { subject: [condition, subject] }, or pick one part with data: { where: { session: 1 } }.",
    );
  }
  refuseRespelling(sheet, people, compare);
}

/** "on line 7", with the file's name if it is not that of the row at fault. */
export function placeSeenFrom(sheet: Sheet, row: number, rowAtFault: number): string {
  const { file, line } = sheet.placeOf(row);
  return file === sheet.placeOf(rowAtFault).file ? `on line ${line}` : `on line ${line} of ${file}`;
}

/** "27 participants, with 96 trials each". */
export function describePeople(count: number, lengths: string): string {
  return `${countOf(count, "participant")}, with ${lengths} ${lengths === "1" ? "trial" : "trials"}${count === 1 ? "" : " each"}`;
}

function idIn(sheet: Sheet, column: string, text: string, row: number): string {
  if (text === "" || text === "NA") sheet.fail(row, `"${column}" is empty, so this row belongs to no participant.`);
  if (/\p{Cc}/u.test(text)) sheet.fail(row, `the id ${quoted(text)} holds a line break or another control character.`);
  if (/^(grand )?(totals?|sum|mean|average)$/i.test(text) && sheet.distinct(column).size > 1) {
    const advice = `Remove it, or leave it out with data: { where: { ${column}: { not: ${text} } } }.`;
    sheet.fail(row, `${quoted(text)} seems to sum up the other rows, not to be a participant. ${advice}`);
  }
  // Ids that look the same are the same, whatever their invisible characters and however their accents are stored.
  return text.normalize().replace(/\p{Cf}/gu, "");
}

function keptValues(sheet: Sheet, id: string, rows: number[], keep: string[]): Record<string, string> {
  const soleValue = (column: string): string => {
    // A condition may well be named "none", so that is no blank here.
    const filled = rows.filter((row) => !isBlank(sheet.cell(column, row)) || /^none$/i.test(sheet.cell(column, row)));
    if (filled.length === 0) return "";
    const value = sheet.cell(column, filled[0]);
    const other = filled.find(
      (row) => sheet.cell(column, row) !== value && valueKey(sheet.cell(column, row)) !== valueKey(value),
    );
    if (other === undefined) return value;
    return sheet.fail(
      other,
      `participant ${quoted(id)} has ${column} ${quoted(sheet.cell(column, other))} here, but ${quoted(value)} ` +
        `${placeSeenFrom(sheet, filled[0], other)}. A kept column has one value for each participant; if these are two ` +
        `people, write data: { columns: { subject: [${column}, subject] } }.`,
    );
  };
  return Object.fromEntries(keep.map((column) => [column, soleValue(column)]));
}

/** `P1` and `p1`, or `1` and `1.0`, with no trial in common are one person under two spellings, not two short sessions. */
function refuseRespelling(sheet: Sheet, people: Person[], compare: (first: number, second: number) => number): void {
  for (const [first, second] of groupBy(people, ({ id }) => id.toLowerCase().replace(/[.,]0+$/, "")).values()) {
    if (!second) continue;
    const rows = [...first.rows, ...second.rows].sort(compare);
    if (rows.some((row, at) => at > 0 && compare(rows[at - 1], row) === 0)) continue;
    const ids = `${quoted(second.id)} here and ${quoted(first.id)} ${placeSeenFrom(sheet, first.rows[0], second.rows[0])}`;
    sheet.fail(second.rows[0], `${ids} seem to be one participant. Spell the id in one way.`);
  }
}

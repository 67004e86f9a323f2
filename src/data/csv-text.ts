import Papa from "papaparse";
import { FORMULA } from "../common/csv/cells.ts";
import type { Cell, Table } from "../findings/findings.ts";

/** Text that a spreadsheet would take for a formula gets a leading apostrophe, which the data reader takes off again. */
export function csvText({ columns, rows }: Pick<Table, "columns" | "rows">, { header = true } = {}): string {
  // Ids and names repeat down a table, and numbers never need quotes, so the library sees each distinct text once.
  const written = new Map<string, string>();
  const cellText = (cell: Cell): string => {
    if (typeof cell !== "string") return cell === undefined || Number.isNaN(cell) ? "" : String(cell);
    const text = written.get(cell) ?? Papa.unparse([[cell]], { escapeFormulae: FORMULA });
    written.set(cell, text);
    return text;
  };
  return (header ? [columns, ...rows] : rows).map((row) => `${row.map(cellText).join(",")}\n`).join("");
}

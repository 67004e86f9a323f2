import type { Table } from "../findings/findings.ts";
import { showCell } from "../report/tables.ts";

const MOST_ROWS = 30;

/** Results go to standard output. Control characters in users' text could drive the terminal, and are dropped. */
export function print(...lines: string[]): void {
  console.log(lines.join("\n").replace(/[^\P{Cc}\n]/gu, ""));
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

export function findingLines({ tables, headlines }: { tables: Table[]; headlines: string[] }): string[] {
  return [
    ...tables.flatMap((table) => ["", table.title ?? table.name, ...indented(tableLines(table))]),
    ...(headlines.length > 0 ? ["", ...headlines] : []),
  ];
}

/** Text to the left and numbers to the right. Columns with nothing in them are left out. */
export function tableLines({ columns, rows }: Pick<Table, "columns" | "rows">, mostRows = MOST_ROWS): string[] {
  const shown = rows.slice(0, mostRows);
  const padded = columns.flatMap((heading, column) => {
    const cells = shown.map((row) => showCell(row[column]));
    if (cells.every((cell) => cell === "")) return [];
    const width = Math.max(heading.length, ...cells.map((cell) => cell.length));
    const isNumeric = shown.some((row) => typeof row[column] === "number");
    return [[heading, ...cells].map((cell) => (isNumeric ? cell.padStart(width) : cell.padEnd(width)))];
  });
  const lines = (padded[0] ?? []).map((_, row) =>
    padded
      .map((cells) => cells[row])
      .join("  ")
      .trimEnd(),
  );
  return rows.length > shown.length ? [...lines, `… and ${rows.length - shown.length} more rows`] : lines;
}

export function indented(lines: string[]): string[] {
  return lines.flatMap((line) => line.split("\n")).map((line) => `  ${line}`);
}

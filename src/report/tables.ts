import type { Cell, Table } from "../findings/findings.ts";

/** A table as people read it: every cell is text. */
export interface ShownTable {
  name: string;
  title: string;
  columns: { heading: string; numeric: boolean }[];
  rows: string[][];
}

export function showTable({ name, title = name, columns, rows }: Table): ShownTable {
  return {
    name,
    title,
    columns: columns.map((heading, at) => ({ heading, numeric: rows.some((row) => typeof row[at] === "number") })),
    rows: rows.map((row) => row.map(showCell)),
  };
}

/** Three significant digits, but never fewer than the whole part has. */
export function showCell(cell: Cell): string {
  if (typeof cell !== "number") return cell ?? "";
  if (Number.isNaN(cell)) return "";
  if (Number.isInteger(cell) || Math.abs(cell) >= 100) return String(Math.round(cell));
  return Math.abs(cell) < 1e-4 ? cell.toExponential(1) : cell.toPrecision(3);
}

export function toMarkdown({ title, columns, rows }: ShownTable): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |\n`;
  return [
    `${escapeMarkdown(title)}\n\n`,
    line(columns.map(({ heading }) => escapeMarkdown(heading))),
    line(columns.map(({ numeric }) => (numeric ? "---:" : "---"))),
    ...rows.map((row) => line(row.map(escapeMarkdown))),
  ].join("");
}

/** An underscore inside a word, as in `n_particles`, means nothing in Markdown and is left alone. */
export function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*[\]<>|&~$#]|(?<![a-z\d])_|_(?![a-z\d])/gi, "\\$&");
}

const ROWS_ON_A_PAGE = 40;

export function toLatex({ name, title, columns, rows }: ShownTable): string {
  const line = (cells: string[]): string => `${cells.map(escapeLatex).join(" & ")} \\\\`;
  const alignment = columns.map(({ numeric }) => (numeric ? "r" : "l")).join("");
  const caption = `\\caption{${escapeLatex(title)}}\\label{tab:${name}}`;
  const head = ["\\toprule", line(columns.map(({ heading }) => heading)), "\\midrule"];
  const body = [...rows.map(line), "\\bottomrule"];
  const lines =
    rows.length > ROWS_ON_A_PAGE
      ? [
          "% Needs \\usepackage{booktabs,longtable}",
          `\\begin{longtable}{${alignment}}`,
          `${caption} \\\\`,
          ...[...head, "\\endfirsthead", ...head, "\\endhead", ...body],
          "\\end{longtable}",
        ]
      : [
          "% Needs \\usepackage{booktabs}",
          "\\begin{table}\n\\centering",
          caption,
          `\\begin{tabular}{${alignment}}`,
          ...[...head, ...body],
          "\\end{tabular}\n\\end{table}",
        ];
  return `${lines.join("\n")}\n`;
}

const LATEX_NAMES: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
};

/** Braces keep a leading `[` or `*` from being read as part of the `\\` before it. */
function escapeLatex(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/[\\~^<>|&%$#_{}]/g, (sign) => LATEX_NAMES[sign] ?? `\\${sign}`)
    .replace(/^ ?[[*]/, "{$&}")
    .replace(/^-(?=\d)/, "$$-$$");
}

import { expect, test } from "vitest";
import { times } from "../../src/common/lists.ts";
import { showCell, showTable, toLatex, toMarkdown } from "../../src/report/tables.ts";

const table = (rows) => showTable({ name: "t", title: "90% intervals", columns: ["subject", "n_particles"], rows });

test("numbers show three significant digits, and whole numbers all of theirs", () => {
  const shown = [0.1, -0.012345, 999.7, 12345.6, 64, 1e-7, NaN, undefined].map(showCell);
  expect(shown).toEqual(["0.100", "-0.0123", "1000", "12346", "64", "1.0e-7", "", ""]);
});

test("users' text stays text in Markdown", () => {
  expect(toMarkdown(table([["<b>|*a*\n_b_", 1]]))).toBe(
    "90% intervals\n\n| subject | n_particles |\n| --- | ---: |\n| \\<b\\>\\|\\*a\\* \\_b\\_ | 1 |\n",
  );
});

test("users' text stays text in LaTeX", () => {
  const latex = toLatex(table([["[a]\\input{x}&$#~^", -1]]));
  expect(latex).toContain("\\caption{90\\% intervals}");
  expect(latex).toContain("subject & n\\_particles \\\\");
  expect(latex).toContain(
    "{[}a]\\textbackslash{}input\\{x\\}\\&\\$\\#\\textasciitilde{}\\textasciicircum{} & $-$1 \\\\",
  );
});

test("a long LaTeX table breaks across pages", () => {
  expect(toLatex(table(times(100, (row) => ["a", row])))).toContain("\\begin{longtable}{lr}");
});

import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { times } from "../../src/common/lists.ts";
import { JointPrior } from "../../src/models/prior.ts";
import { drawsCsv } from "../../src/workflow/estimates/draws-csv.ts";
import { flagHeadlines, forestPlot, overviewTables } from "../../src/workflow/estimates/overview.ts";
import { evidenceTable, summarise, summaryTable } from "../../src/workflow/estimates/tables.ts";

const priorOf = (prior, scale = "identity") => new JointPrior([{ name: "x", meaning: "", scale, prior }], {});
const fitOf = (draws, rest = {}) => ({ method: "npe", draws: [Float64Array.from(draws)], ...rest });
const written = (draws, prior, id = "1") =>
  Buffer.from(drawsCsv([{ id }], [fitOf(draws)], prior, { header: true })).toString();

test("draws keep six significant digits", () => {
  const prior = priorOf("normal(0, 1)");
  expect(written([0.25, -12.3456789, 0.99999996, 0, 1234567.8], prior)).toBe(
    "subject,draw,x\n1,1,0.250000\n1,2,-12.3457\n1,3,1.000000\n1,4,0\n1,5,1234568\n",
  );
  const anySize = fc.tuple(fc.double({ min: -10, max: 10, noNaN: true }), fc.integer({ min: -20, max: 20 }));
  fc.assert(
    fc.property(anySize, ([digits, power]) => {
      const value = digits * 10 ** power;
      const [{ x }] = parse(written([value], prior), { columns: true });
      expect(Math.abs(Number(x) - value)).toBeLessThanOrEqual(5.1e-6 * Math.abs(value));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a draw is never rounded onto the end of its range", () => {
  const draws = [0.4999999999, 1e-30];
  expect(
    parse(written(draws, priorOf("uniform(0, 0.5)", "logit")), { columns: true }).map(({ x }) => Number(x)),
  ).toEqual(draws);
});

test("ids stay text", () => {
  const idOf = (id) => parse(written([1], priorOf("normal(0, 1)"), id), { columns: true })[0].subject;
  expect(["007", 'a,"b"', "Åse", "=1+1"].map(idOf)).toEqual(["007", 'a,"b"', "Åse", "'=1+1"]);
});

test("the summary has the fixed columns, then the flag, the method and the kept columns", () => {
  const participants = [{ id: "a", kept: { condition: "easy", method: "online" } }];
  const fits = [
    fitOf(
      times(201, (i) => i),
      { flag: "odd" },
    ),
  ];
  const { columns, rows } = summaryTable(participants, fits, priorOf("normal(0, 1)"));
  expect(columns.join()).toBe("subject,parameter,mean,sd,q025,q05,q50,q95,q975,flag,method,condition,data_method");
  expect(rows).toEqual([
    ["a", "x", 100, expect.closeTo(58.168, 3), 5, 10, 100, 190, 195, "odd", "npe", "easy", "online"],
  ]);
  expect(evidenceTable(participants, fits)).toBeUndefined();
  expect(evidenceTable(participants, [fitOf([1], { evidence: { log: -3, se: 0.1 } })]).rows).toEqual([["a", -3, 0.1]]);
});

test("ten thousand participants give a short headline, an overview and a readable forest", () => {
  const { free } = priorOf("normal(0, 1)");
  const people = times(10_000, (i) => ({
    id: `p${i}`,
    flag: i % 2 ? "odd" : undefined,
    summaries: [summarise([i, i + 1])],
  }));
  expect(flagHeadlines(people)[0]).toMatch(/5,000 participants.*p9 \(odd\) and 4,995 others\.$/);
  expect(
    overviewTables(people, free)
      .filter(({ headline }) => headline)
      .map(({ rows }) => rows.length),
  ).toEqual([1]);
  const { categories } = forestPlot(people, free).chart.panels[0].y;
  expect([categories.length, categories[1], categories.at(-1)]).toEqual([61, "p0", "p9999"]);
});

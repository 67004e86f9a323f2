import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../../src/common/package.ts";
import { project } from "../support/project.ts";

const { rulepf, csv, dir } = project();
cpSync(packageFile("test/fixtures/stored-runs"), dir, { recursive: true });

const FILTER = ["draws.csv", ["eps", "n_particles", "mu"]];

test.each([
  ["format-1/filter", ...FILTER],
  ["format-1/continuous", ...FILTER],
  ["format-2/filter", ...FILTER],
  ["format-2/continuous", ...FILTER],
  ["format-3/continuous", ...FILTER],
  ["format-1/trees", "comparison.csv", ["probability"]],
])("the run %s still gives the answers that it stored", async (run, file, columns) => {
  await rulepf("infer", `./${run}`, `${run}.csv`, "--out", `${run}-again`, "--draws", "10");
  const logs = (folder) => csv(`${folder}/${file}`).flatMap((row) => columns.map((column) => Math.log(row[column])));
  expect(logs(`${run}-again`)).toEqual(logs(run).map((value) => expect.closeTo(value, 3)));
});

test("format 1 runs can be listed and compared", async () => {
  expect((await rulepf("list", "--runs-dir", "format-1")).stdout).toMatch(/filter.*trees|trees.*filter/s);
  expect((await rulepf("compare", "format-1/filter", "format-1/trees")).stdout).toContain("model.type");
});

import { readFileSync } from "node:fs";
import { times } from "../../src/common/lists.ts";
import { packageFile } from "../../src/common/package.ts";
import { sum } from "../../src/stats/describe.ts";
import type { Case } from "../harness.ts";

/** CmdStan 2.39 on the same fit, leaving out 29 s of compiling. */
const CMDSTAN_DRAWS_PER_SECOND = 1899 / 1.5;
const COPIES = 200;

const mixture: Case = async (bench) => {
  const [header, ...trials] = readFileSync(packageFile("test/fixtures/likelihood/subject-42.csv"), "utf8")
    .trim()
    .split("\n");
  const copies = times(COPIES, (copy) => trials.map((trial) => trial.replace("42", String(copy))));
  bench.write("copies.csv", [header, ...copies.flat()].join("\n"));
  bench.write("nuts.yaml", "{model: {type: rule_mixture}, data: {file: copies.csv}, validation: {checks: [mcmc]}}");
  const { cpuSeconds } = await bench.rulepf("run", "nuts.yaml", "--threads", "1");
  const [columns, ...rows] = readFileSync(bench.path("runs/nuts/mcmc.csv"), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  bench.record({
    name: `NUTS on the book's participant, ${COPIES} times, whole command`,
    value: sum(rows.map((row) => Number(row[columns.indexOf("ess_bulk")]))) / cpuSeconds,
    unit: "ESS/CPU s",
    atLeast: 10 * CMDSTAN_DRAWS_PER_SECOND,
  });
};

export default mixture;

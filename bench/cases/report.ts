import { checkContraction } from "../../src/checks/general/contraction.ts";
import { runCoverage } from "../../src/checks/general/coverage.ts";
import { checkRecovery } from "../../src/checks/general/recovery.ts";
import { checkSbc } from "../../src/checks/general/sbc.ts";
import { scoreFits } from "../../src/checks/general/scorecard.ts";
import { times } from "../../src/common/lists.ts";
import { randomStream } from "../../src/stats/random.ts";
import { drawsCsv } from "../../src/workflow/estimates/draws-csv.ts";
import { coins } from "../../test/checks/general/coins.ts";
import type { Bench, Case } from "../harness.ts";

const report: Case = async (bench) => {
  const run = ["run", bench.spec("static"), "--set", "training.simulations=20000", "--name", "report"];
  await bench.rulepf(...run, "--set", "validation.checks=[]");
  const { cpuSeconds } = await bench.rulepf(...run);
  bench.record({ name: "the quick checks and their figures, given a network", value: cpuSeconds, unit: "CPU s" });

  const { study, people, fit } = coins({ a: 30, b: 30, c: 30 });
  const participants = people(200);
  const fits = fit(participants, "none", 2000);
  const start = process.cpuUsage();
  drawsCsv(participants, fits, study.prior, { header: true });
  const value = process.cpuUsage(start).user / 1000 / participants.length;
  bench.record({ name: "writing one participant's 6,000 numbers", value, unit: "CPU ms", atMost: 1 });

  recordVerdicts(bench);
};

/** How often the four checks on test sets object to a posterior that is known to be right. */
function recordVerdicts(bench: Bench): void {
  const { study, people, fit } = coins();
  const verdicts = times(100, (seed) => {
    const testSets = people(1000, seed);
    const card = { ...scoreFits(study, testSets, fit(testSets), randomStream(seed)), exact: true };
    return [checkSbc(card), runCoverage(card).verdict, checkRecovery(card), checkContraction(card)];
  }).flat();
  const count = (given: string): number => verdicts.filter(({ verdict }) => verdict === given).length;
  bench.record({ name: "warnings in 400 checks of a correct posterior", value: count("warn"), unit: "", atMost: 10 });
  bench.record({ name: "failures in 400 checks of a correct posterior", value: count("fail"), unit: "", atMost: 1 });
}

export default report;

import { accuracyOf } from "../accuracy.ts";
import type { Case } from "../harness.ts";

/** Each scenario's shipped network against SMC, on 100 new participants with orders of their own. */
const scenarios: Case = async (bench) => {
  for (const name of ["static", "contingent_shift", "drift"]) {
    await bench.rulepf("run", bench.spec(name), "--runs-dir", name, "--name", name, "--set", "validation.checks=[]");
    await bench.rulepf("simulate", bench.spec(name), "--out", `${name}.csv`, "--set", "seed=102");
    const infer = ["infer", `${name}/${name}`, `${name}.csv`, "--out"];
    await bench.rulepf(...infer, `${name}/network`);
    const exact = await bench.rulepf(...infer, `${name}/exact`, "--exact");
    bench.record({
      name: `${name}: SMC, for each participant`,
      value: exact.cpuSeconds / 100,
      unit: "CPU s",
      atMost: 1,
    });
    const accuracies = await accuracyOf(bench, name, `${name}/network/draws.csv`, `${name}/exact/draws.csv`);
    for (const { parameter, median, p90 } of accuracies) {
      bench.record({ name: `  ${parameter}: median distance`, value: median, unit: "SD", atMost: 0.15 });
      bench.record({ name: `  ${parameter}: p90 distance`, value: p90, unit: "SD", atMost: 0.45 });
    }
  }
};

export default scenarios;

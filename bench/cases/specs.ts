import { globSync } from "tinyglobby";
import { packageFile } from "../../src/common/package.ts";
import type { Case } from "../harness.ts";

/** Seconds on two cores. */
const TARGETS: Record<string, number> = {
  static: 90,
  contingent_shift: 90,
  drift: 90,
  mixture: 30,
  mpt: 15,
  mpt_hierarchical: 120,
  "book/smoke": 120,
};

/** Studies of many minutes, which the manual reports. `groups` times the power analysis. */
const LONG = ["book/{static,contingent_shift,drift}.yaml", "design_for_mu.yaml", "power.yaml"];

/** Every other shipped spec, cold and then cached. */
const specs: Case = async (bench) => {
  const files = globSync("**/*.yaml", { cwd: packageFile("specs"), ignore: LONG }).sort();
  for (const name of files.map((file) => file.replace(".yaml", ""))) {
    const run = ["run", bench.spec(name), "--runs-dir", `specs/${name}`];
    const { seconds, cpuSeconds, peakMegabytes } = await bench.time(`${name}, cold`, run, TARGETS[name]);
    bench.record({ name: "  cores busy", value: cpuSeconds / seconds, unit: "" });
    bench.record({ name: "  peak memory", value: peakMegabytes, unit: "MB", atMost: 1500 });
    await bench.time("  cached", run, 1.5);
  }
};

export default specs;

import { globSync } from "tinyglobby";
import { packageFile } from "../../src/common/package.ts";
import type { Case } from "../harness.ts";

/** Seconds on two cores. */
const TARGETS: Record<string, number> = { mixture: 30, mpt: 15, mpt_hierarchical: 120, "book/smoke": 120 };

/** Every shipped spec, cold and then cached. The book's full set-ups are left out, as each takes far longer. */
const specs: Case = async (bench) => {
  const files = globSync(["*.yaml", "book/smoke.yaml"], { cwd: packageFile("specs") }).sort();
  for (const name of files.map((file) => file.replace(".yaml", ""))) {
    const run = ["run", bench.spec(name), "--runs-dir", `specs/${name}`];
    const { seconds, cpuSeconds, peakMegabytes } = await bench.time(`${name}, cold`, run, TARGETS[name]);
    bench.record({ name: "  cores busy", value: cpuSeconds / seconds, unit: "" });
    bench.record({ name: "  peak memory", value: peakMegabytes, unit: "MB", atMost: 1500 });
    await bench.time("  cached", run, 1.5);
  }
};

export default specs;

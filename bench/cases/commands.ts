import { cpSync, readFileSync } from "node:fs";
import { times } from "../../src/common/lists.ts";
import type { Bench } from "../harness.ts";

const SPEC = `
model: { type: rule_filter }
training: { simulations: 20000 }
data: { simulate: { participants: 30, priors: { mu: "logit_normal(-3, 1.5)" } } }
`;

/** The commands that should answer at once. Only the training is small: every check and file is of its usual size. */
export default async function commands(bench: Bench): Promise<void> {
  const spec = "commands.yaml";
  const here = ["--runs-dir", "commands"];
  bench.write(spec, SPEC);
  await bench.rulepf("run", spec, ...here);

  await bench.time("--help", ["--help"], 0.15);
  await bench.time("check", ["check", bench.spec("static")], 0.5);
  await bench.time("plan, all cached", ["plan", spec, ...here], 0.5);
  await bench.time("plan, after a prior has changed", ["plan", spec, ...here, "--set", "priors.mu=beta(1, 9)"], 0.5);

  const manifest = JSON.parse(readFileSync(bench.path("commands/commands/manifest.json"), "utf8"));
  const names = times(1000, (run) => `run${run}`);
  for (const [run, name] of names.entries()) {
    // `list` reads only manifests, so just the compared runs need their other files.
    if (run < 50) cpSync(bench.path("commands/commands"), bench.path(`many/${name}`), { recursive: true });
    const settings = { ...manifest.settings, "priors.mu": `beta(1, ${run + 1})` };
    bench.write(`many/${name}/manifest.json`, JSON.stringify({ ...manifest, name, settings }, null, 2));
  }
  await bench.time("list of 1,000 runs", ["list", "--runs-dir", "many"], 2);
  await bench.time(
    "compare of 50 runs, of 30 people each",
    ["compare", ...names.slice(0, 50), "--runs-dir", "many"],
    2,
  );
}

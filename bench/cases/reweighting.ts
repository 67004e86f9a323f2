import { accuracyOf } from "../accuracy.ts";
import type { Bench } from "../harness.ts";

const NEW_PRIORS = ["--set", "priors.eps=logit_normal(-2, 1)", "--set", "priors.mu=logit_normal(-2.5, 1)"];

/** Posteriors under new priors, by reweighting and by retraining, each against SMC on 50 participants. */
export default async function reweighting(bench: Bench): Promise<void> {
  const train = ["run", bench.spec("static"), "--set", "validation.checks=[]", "--runs-dir", "priors", "--name"];
  await bench.rulepf(...train, "old");
  await bench.rulepf(...train, "new", ...NEW_PRIORS);
  await bench.rulepf("simulate", bench.spec("static"), "--count", "50", "--out", "priors.csv", ...NEW_PRIORS);
  const infer = (run: string, out: string): string[] => ["infer", `priors/${run}`, "priors.csv", "--out", out];
  await bench.rulepf(...infer("new", "exact"), "--exact");
  await bench.rulepf(...infer("old", "unchanged"));
  await bench.rulepf(...infer("new", "retrained"));
  await bench.time("infer with new priors, 50 participants", [...infer("old", "reweighted"), ...NEW_PRIORS]);

  for (const way of ["unchanged", "retrained", "reweighted"]) {
    const atMost = way === "unchanged" ? undefined : 0.15;
    for (const { parameter, median } of await accuracyOf(bench, "static", `${way}/draws.csv`, "exact/draws.csv"))
      bench.record({ name: `  ${way}, ${parameter}: median distance`, value: median, unit: "SD", atMost });
  }
}

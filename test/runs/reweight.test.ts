import { existsSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { project } from "../support/project.ts";
import { betaMoments, COUNTS, RATES } from "./support/tiny.ts";

const NEW = "beta(20, 12, lower=0.05)";
const SPEC = `${RATES}
priors: { f: "beta(2, 2, upper=0.9)" }
inference: { method: npe }
training: { simulations: 50000 }
architecture: { summary: { width: 32 }, posterior: { components: 2 } }
sweep:
  priors.h: ["beta(2, 2)", "${NEW}"]
`;

const { rulepf, attempt, csv, path } = project({ "rates.yaml": SPEC, "counts.csv": COUNTS });
const infer = (run, out, ...set) =>
  attempt("infer", run, "counts.csv", "--out", out, "--threads", "1", ...set.flatMap((each) => ["--set", each]));
let [trained, retrained] = ["", ""];

beforeAll(async () => {
  const { stdout } = await rulepf("run", "rates.yaml", "--threads", "1", "--json");
  [trained, retrained] = JSON.parse(stdout).map(({ folder }) => folder);
});

test("reweighted posteriors agree with retrained and with exact ones, and no draw repeats", async () => {
  await infer(trained, "reweighted", `priors.h=${NEW}`);
  await infer(retrained, "retrained");
  const [reweighted, again] = ["reweighted", "retrained"].map((out) =>
    csv(`${out}/summary.csv`).filter(({ parameter }) => parameter === "h"),
  );
  for (const [at, exact] of [betaMoments(60, 22), betaMoments(55, 27)].entries()) {
    // Without reweighting, the first is out by a whole SD.
    expect(Math.abs(reweighted[at].mean - exact.mean) / exact.sd).toBeLessThan(0.2);
    expect(Math.abs(reweighted[at].mean - again[at].mean) / exact.sd).toBeLessThan(0.25);
    expect(Math.abs(reweighted[at].sd / exact.sd - 1)).toBeLessThan(0.12);
    expect(reweighted[at].method).toBe("npe, reweighted");
  }
  expect(new Set(csv("reweighted/draws.csv").map(({ h, f }) => `${h} ${f}`)).size).toBe(4000);
});

test.each([
  ["priors.f=beta(2, 2)", "(0 to 1) reaches outside the one that the network was trained on (0 to 0.9)"],
  ["priors.h=beta(0.2, 0.2)", "of the new prior reaches outside the values that the network met"],
  ["priors.h=beta(300, 600)", "the weights are unreliable for participant 007"],
  ["priors.h=0.5", "reweighting cannot fix it"],
])("refuses %s, and says to retrain", async (setting, message) => {
  const { exitCode, stderr } = await infer(trained, "refused", setting);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).toContain("retrain");
  expect(existsSync(path("refused"))).toBe(false);
});

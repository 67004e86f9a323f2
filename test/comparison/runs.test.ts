import { readFileSync, renameSync, rmSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { beforeAll, describe, expect, test } from "vitest";
import { packageFile } from "../../src/common/package.ts";
import { sum } from "../../src/stats/describe.ts";
import { logistic } from "../../src/stats/special.ts";
import { project } from "../support/project.ts";

const HEADER = "subject,hit,miss,false_alarm,correct_rejection\n";
const EXACT = parse(readFileSync(packageFile("test/fixtures/mpt/evidence-50-50.csv")), {
  columns: true,
  cast: true,
}).map((row) => ({
  id: `${row.hits}_${row.false_alarms}`,
  line: `${row.hits},${50 - row.hits},${row.false_alarms},${50 - row.false_alarms}`,
  "1HT": row.log_evidence_1ht,
  "2HT": row.log_evidence_2ht,
}));
const PEOPLE = HEADER + EXACT.map(({ id, line }) => `${id},${line}\n`).join("");
const exactOf = (subject) => EXACT.find(({ id }) => id === subject);
const rowOf = (rows, subject, model) => rows.find((row) => row.subject === subject && row.model === model);
const QUICK = ["--name", "it", "--threads", "1", "--set", "report.formats=[svg]"];

describe("1HT against 2HT by a classifier", () => {
  const it = project({
    "people.csv": PEOPLE,
    "longer.csv": `${HEADER}ada,80,20,10,90\n`,
    "small.yaml": `extends: ${JSON.stringify(packageFile("specs/mpt.yaml"))}
candidates: { 2HT: { model_prior: 3 } }
task: { trials: [80, 100] }
training: { simulations: 120000 }
validation: { test_sets: 300 }`,
  });
  beforeAll(async () => {
    await it.rulepf("run", "small.yaml", ...QUICK);
    renameSync(it.path("runs/it"), it.path("moved"));
    rmSync(it.path("runs"), { recursive: true });
  });

  test("passes its checks", () => {
    const verdicts = Object.fromEntries(it.json("moved/checks.json").map(({ check, verdict }) => [check, verdict]));
    expect(verdicts).toEqual({
      prior_predictive: "pass",
      loss: "pass",
      calibration: "pass",
      confusion: "pass",
      exact_gap: "pass",
    });
  });

  test("serves new people from its folder alone, with the model priors in the probabilities only", async () => {
    await it.rulepf("infer", "moved", "people.csv", "--out", "net", "--threads", "1");
    const rows = it.csv("net/comparison.csv");
    expect(Object.keys(rows[0])).toEqual(["subject", "model", "probability", "log_bayes_factor"]);
    const flagged = it.csv("net/flags.csv").map(({ subject }) => subject);
    expect([flagged.includes("0_50"), flagged.includes("44_18")]).toEqual([true, false]);
    for (const subject of ["44_1", "44_18", "44_33"]) {
      const { probability, log_bayes_factor } = rowOf(rows, subject, "2HT");
      expect(Math.abs(log_bayes_factor - exactOf(subject)["2HT"] + exactOf(subject)["1HT"])).toBeLessThan(0.5);
      expect(Number(probability)).toBeCloseTo(logistic(Number(log_bayes_factor) + Math.log(3)), 10);
    }
  });

  test("gives the reference evidences with --exact", async () => {
    await it.rulepf("infer", "moved", "people.csv", "--out", "exact", "--exact", "--threads", "1");
    const evidences = it.csv("exact/evidence.csv");
    expect(evidences).toHaveLength(2 * EXACT.length);
    for (const { subject, model, log_evidence } of evidences)
      expect(Number(log_evidence)).toBeCloseTo(exactOf(subject)[model], 4);
    expect(Math.exp(rowOf(it.csv("exact/comparison.csv"), "44_1", "2HT").log_bayes_factor)).toBeCloseTo(27.9, 1);
    const summed = Number(it.csv("exact/group_comparison.csv")[1].sum_log_bayes_factor);
    expect(summed).toBeCloseTo(sum(EXACT.map((row) => row["2HT"] - row["1HT"])), 3);
  });

  test("refuses a length, or a candidate, that it was not trained on", async () => {
    const longer = await it.attempt("infer", "moved", "longer.csv", "--out", "no");
    expect(longer).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/ada has 100 "new" and 100 "old" trials, not 80 to 100/),
    });
    const changed = await it.attempt(
      "infer",
      "moved",
      "people.csv",
      "--out",
      "no",
      "--set",
      "candidates.2HT.priors.d=0.5",
    );
    expect(changed).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("trained with other priors") });
  });
});

test("an .eqn file under restrictions and bridge sampling agrees with the built-in models", async () => {
  const it = project({
    "one.csv": `${HEADER}44_1,44,6,1,49\n`,
    "tree.eqn":
      "Two thresholds\nTarget Hit Do\nTarget Hit (1-Do)*g\nTarget Miss (1-Do)*(1-g)\nLure CR Dn\nLure CR (1-Dn)*(1-g)\nLure FA (1-Dn)*g",
    "trees.yaml": `model: { type: mpt, file: tree.eqn }
candidates:
  1HT: { model: { restrictions: [Dn = 0] } }
  2HT: { model: { restrictions: [Dn = Do] } }
  never: { model: { restrictions: [g = 0] } }
data: { file: one.csv }
validation: { checks: [] }`,
  });
  const { stdout } = await it.rulepf("run", "trees.yaml", ...QUICK);
  for (const model of ["1HT", "2HT"]) {
    const { log_evidence, se } = rowOf(it.csv("runs/it/evidence.csv"), "44_1", model);
    expect(Number(se)).toBeLessThan(0.02);
    expect(Math.abs(log_evidence - exactOf("44_1")[model])).toBeLessThan(4 * se);
  }
  expect(rowOf(it.csv("runs/it/comparison.csv"), "44_1", "never").probability).toBe("0");
  expect(stdout).toContain("never: the model cannot produce these data");
  expect(rowOf(it.csv("runs/it/elpd.csv"), "(all)", "2HT").method).toBe("loo");

  it.write("tree.eqn", it.read("tree.eqn").replace("Lure CR Dn\n", ""));
  const broken = await it.attempt("check", "trees.yaml");
  expect(broken).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('tree.eqn:5:1: the branches of tree "Lure" do not sum to 1'),
  });
});

test("a module is compared trial by trial, is keyed by its content, and fails by name", async () => {
  const coin = (chance) => `export default {
    parameters: [{ name: "bias", range: [0, 1], prior: "beta(1, 1)" }],
    learner: { start: ({ bias }) => ({ predict: () => ${chance}, learn() {}, copy() { return this; } }) },
  };`;
  const it = project({
    "coin.js": coin("bias"),
    "one.csv":
      "subject,trial,height,position,feedback,response\nada,1,1,2,0,1\nada,2,4,3,1,1\nada,3,2,1,1,\nada,4,3,4,0,1\n",
    "own.yaml": `candidates:
  mixture: { model: { type: rule_mixture } }
  coin: { model: { type: module, file: coin.js }, inference: { method: smc } }
data: { file: one.csv }
validation: { checks: [] }`,
  });
  await it.rulepf("run", "own.yaml", ...QUICK);
  // Three responses of 1 from a coin with a flat prior have probability 1/4.
  const { elpd, method } = rowOf(it.csv("runs/it/elpd.csv"), "ada", "coin");
  expect([Math.exp(elpd), method]).toEqual([expect.closeTo(0.25, 1), "lfo"]);
  expect(it.read("runs/it/spec.yaml")).toContain("predict: () => bias");

  it.write("coin.js", coin("Math.sqrt(bias - 0.5)"));
  const failed = await it.attempt("run", "own.yaml", ...QUICK);
  expect(failed).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/coin\.js: predict failed with bias = 0\.\d+: it returned NaN/),
  });
  it.write("coin.js", coin("Math.random()"));
  expect(await it.attempt("check", "own.yaml")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("coin.js:3: Math.random()"),
  });
});

test("a hierarchical comparison recovers the model behind a group", async () => {
  const it = project();
  const small = [
    "task={people: 20, trials: 40}",
    "training.simulations=15000",
    "validation={test_sets: 300, checks: [confusion]}",
  ];
  await it.rulepf(
    "run",
    packageFile("specs/mpt_hierarchical.yaml"),
    ...QUICK,
    ...small.flatMap((set) => ["--set", set]),
  );
  const recovered = it.csv("runs/it/confusion.csv").filter((row) => row.true_model === row.chosen_model);
  expect(Math.min(...recovered.map(({ share }) => share))).toBeGreaterThan(0.85);
});

import { describe, expect, test } from "vitest";
import { packageFile } from "../../src/common/package.ts";
import { fixturePath } from "../support/likelihood.ts";
import { project } from "../support/project.ts";

const verdictsOf = (checks) => Object.fromEntries(checks.map(({ check, verdict }) => [check, verdict]));

test("SBC passes for both mixings, and fails for per-subject data under a per-trial fit", async () => {
  const { rulepf, json } = project({
    "trial.yaml": `model: {type: rule_mixture}
validation: {checks: [sbc, cross_calibration], test_sets: 300, test_draws: 100, cross_calibration: {generator: per_subject}}`,
    "subject.yaml": "{extends: trial.yaml, model: {mixing: per_subject}}",
  });
  await rulepf("run", "trial.yaml", "subject.yaml", "--threads", "1");
  expect(verdictsOf(json("runs/trial/checks.json"))).toEqual({ sbc: "pass", cross_calibration: "fail" });
  expect(verdictsOf(json("runs/subject/checks.json"))).toEqual({ sbc: "pass", cross_calibration: "pass" });
});

test("rule sets are compared on the book's participant, with set B from a task of its own", async () => {
  const { rulepf, json, csv } = project();
  const settings = [
    `data.file=${fixturePath("subject-42.csv")}`,
    "inference.method=quadrature",
    "validation.checks=[]",
  ];
  const spec = packageFile("specs/rule_sets.yaml");
  await rulepf("run", spec, "--name", "sets", "--threads", "1", ...settings.flatMap((setting) => ["--set", setting]));
  expect(json("runs/sets/manifest.json").tasks.filter(({ name }) => name === "blind_set")).toHaveLength(1);
  const elpdOf = (name) => Number(csv("runs/sets/elpd.csv").find(({ model }) => model === name).elpd);
  expect(elpdOf("A")).toBeCloseTo(-32.58, 2);
  expect(elpdOf("C")).toBeCloseTo(-44.629, 2);
  expect(elpdOf("B")).toBeGreaterThan(elpdOf("C"));
});

test("simulate and infer find the same set B as the run", async () => {
  const { rulepf, read, csv } = project({
    "b.yaml": "{model: {type: rule_mixture, rules: B}, data: {file: people.csv}, validation: {checks: []}}",
  });
  await rulepf("simulate", "b.yaml", "--set", "data=null", "--count", "2", "--out", "people.csv", "--threads", "1");
  await rulepf("run", "b.yaml", "--threads", "1");
  await rulepf("infer", "runs/b", "people.csv", "--out", "again", "--threads", "1");
  expect(csv("runs/b/rules.csv").length).toBeLessThanOrEqual(5);
  expect(read("again/summary.csv")).toBe(read("runs/b/summary.csv"));
});

test("a deliberately bad set does not recover the filter's error rate", async () => {
  const { rulepf, json } = project({
    "bad.yaml": `{model: {type: rule_mixture, rules: C}, inference: {method: quadrature}, validation: {checks: [cross_recovery]}}`,
  });
  await rulepf("run", "bad.yaml", "--threads", "1");
  expect(verdictsOf(json("runs/bad/checks.json"))).toEqual({ cross_recovery: "fail" });
});

test("specs/gap.yaml fits both models, and another rule set reuses the filter's fits", async () => {
  const { rulepf, json, csv } = project({
    "small.yaml": `extends: ${JSON.stringify(packageFile("specs/gap.yaml"))}
inference: {smc: {max_learners: 2000}}
validation: {checks: [structural_gap], structural_gap: {participants: 10}}`,
  });
  await rulepf("run", "small.yaml", "--threads", "1");
  await rulepf("run", "small.yaml", "--threads", "1", "--set", "model.rules=C", "--name", "bad");
  const staticGap = (run) => Number(csv(`runs/${run}/structural_gap_summary.csv`)[0].mean_gap);
  expect(csv("runs/small/structural_gap_learners.csv")).toHaveLength(20);
  expect(staticGap("small")).toBeGreaterThan(0);
  expect(Number(csv("runs/bad/structural_gap.csv")[0].gap)).toBeGreaterThan(0.05);
  const filterFits = json("runs/bad/manifest.json").tasks.filter(({ title }) => title.startsWith("Fit the filter"));
  expect(filterFits.map(({ status }) => status)).toEqual(["cached", "cached", "cached"]);
});

test("rules of one's own apply to stimuli that come from the data", async () => {
  const { rulepf, csv } = project({
    "people.csv": "subject,trial,size,hue,feedback,response\na,1,0.2,7,0,0\na,2,0.9,3,1,1\na,3,0.7,8,1,1\n",
    "own.yaml": `model: {type: rule_mixture, mixing: per_subject, rules: [size > 0.5, hue < 5]}
priors: {eps: "uniform(0, 1)"}
inference: {method: quadrature}
data: {file: people.csv, features: [size, hue]}
validation: {checks: []}`,
  });
  await rulepf("run", "own.yaml", "--threads", "1");
  // The rules make 0 and 1 errors in 3 trials, so their evidences are B(1, 4) = 1/4 and B(2, 3) = 1/12.
  expect(Number(csv("runs/own/evidence.csv")[0].log_evidence)).toBeCloseTo(Math.log(1 / 6), 4);
  expect(Number(csv("runs/own/rule_posterior.csv")[0].probability)).toBeCloseTo(0.75, 3);
});

describe("bad rules exit 2 and point at the place", () => {
  const { attempt, write } = project();

  test("in a list", async () => {
    write(
      "spec.yaml",
      'model:\n  type: rule_mixture\n  rules:\n    - height > 2 and hieght < 3\n    - "(position < 2"\n',
    );
    const { exitCode, stderr } = await attempt("check", "spec.yaml");
    expect(exitCode).toBe(2);
    expect(stderr).toMatch(/spec.yaml:4:22: .*Did you mean "height"/);
    expect(stderr).toMatch(/spec.yaml:5:21: .*closing bracket/);
  });

  test("in a named set that does not suit the task", async () => {
    write("spec.yaml", "model: {type: rule_mixture}\ntask: {stimuli: {features: [f1, f2], rule: f1}}\n");
    const { exitCode, stderr } = await attempt("check", "spec.yaml");
    expect(exitCode).toBe(2);
    expect(stderr).toContain("set A is about height and position");
  });
});

import { expect, test } from "vitest";
import { packageFile } from "../../../src/common/package.ts";
import { project } from "../../support/project.ts";

const EXPLORE = packageFile("specs/explore.yaml");
const QUICKLY = ["--threads", "1", "--set", "report.formats=[svg]", "--name", "e"];

test("specs/explore.yaml runs the book's grids and trains nothing", async () => {
  const folder = project();
  await folder.rulepf("run", EXPLORE, ...QUICKLY, "--set", "validation.learning_curves.learners=20");
  expect(JSON.stringify(folder.json("runs/e/manifest.json").tasks)).not.toMatch(/Train|Fit/);
  expect(folder.json("runs/e/checks.json").map(({ verdict }) => verdict)).toEqual(["pass", "pass", "pass", "pass"]);

  const last = folder.csv("runs/e/learning_curves.csv").filter(({ trial }) => trial === "64");
  expect(last).toHaveLength(8 + 9 + 3 + 5);
  for (const { eps, cumulative_mean } of last) expect(Number(cumulative_mean)).toBeLessThan(1 - Number(eps));
  const accuracyOf = (scenario) =>
    Number(last.find((row) => row.scenario === scenario && row.mu === "0").cumulative_mean);
  expect(accuracyOf("contingent_shift")).toBeLessThan(accuracyOf("static") - 0.1);

  const trace = folder.csv("runs/e/rule_trace.csv").filter(({ n_particles }) => n_particles === "2");
  expect(trace.every(({ rule, weight }) => /(height|position) [<>] \d/.test(rule) && Number(weight) >= 0.5)).toBe(true);
  expect(trace.map((row) => row.switch)).toEqual(
    trace.map(({ rule }, at) => (at > 0 && rule !== trace[at - 1].rule ? "1" : "0")),
  );

  const survival = folder.csv("runs/e/parameter_effects.csv").find(({ value, x }) => value === "0.05" && x === "10");
  expect(Number(survival.y)).toBeCloseTo(0.95 ** 10, 4);

  const { stderr } = await folder.attempt("infer", "runs/e", await simulated(folder), "--out", "new");
  expect(stderr).toContain("holds no network");
});

async function simulated(folder) {
  await folder.rulepf("simulate", EXPLORE, "--count", "1", "--out", "one.csv", "--threads", "1");
  return "one.csv";
}

test("each study warns when its learners cannot learn", async () => {
  const folder = project({
    "s.yaml": `
model: {type: rule_filter, max_dims: 1, nested_prob: 0}
task: {stimuli: {features: [a, b], rule: (a and not b) or (b and not a)}}
priors: {eps: 0.5, n_particles: 3, mu: 0}
validation:
  checks: [learning_curves, rule_trace, decision_boundary, parameter_effects]
  learning_curves: {grids: [{}], learners: 20}
  rule_trace: {n_particles: [2], mu: 1}
  decision_boundary: {n_particles: 1}
  parameter_effects: {mu: [0.0001]}`,
  });
  await folder.rulepf("run", "s.yaml", ...QUICKLY);
  expect(folder.json("runs/e/checks.json").map(({ verdict }) => verdict)).toEqual(["warn", "warn", "warn", "warn"]);
});

test("faults in the studies' settings are shown with their places", async () => {
  const folder = project({
    "s.yaml": `model: {type: rule_filter}
task: {stimuli: {features: [legs, arms, eyes], rule: legs}}
validation:
  checks: [learning_curves, decision_boundary]
  learning_curves: {grids: [{scenario: [static, drift]}]}
  decision_boundary: {features: [legs, arm]}`,
  });
  const { exitCode, stderr } = await folder.attempt("check", "s.yaml");
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/s.yaml:5:\d+: .*drift does not suit this task/);
  expect(stderr).toMatch(/s.yaml:6:\d+: .*Did you mean "arms"/);
});

import { expect, test } from "vitest";
import { effectOf } from "../../../src/checks/planning/effect.ts";
import { judgePower } from "../../../src/checks/planning/power.ts";
import { times } from "../../../src/common/lists.ts";
import { JointPrior } from "../../../src/models/prior.ts";
import { loadRuns } from "../../../src/spec/load.ts";
import { normalCdf, normalQuantile } from "../../../src/stats/special.ts";
import { project } from "../../support/project.ts";

const SPEC = `
model: { type: mpt }
priors: { g: 0.5, d: "logit_normal(0, 1.5)" }
task: { trials: 400 }
inference: { method: quadrature }
validation:
  checks: [power]
  test_draws: 200
  power: { participants: [5, 20], studies: 100, difference: 0.4, population: { d: { mean: 0, sd: 0.5 } } }
`;

test("power and width are those of a z test when each person is measured well", async () => {
  const { rulepf, csv } = project({ "p.yaml": SPEC });
  await rulepf("run", "p.yaml", "--threads", "1");
  const [few, many] = csv("runs/p/power.csv");
  // 400 trials measure logit d to about 0.18.
  const error = Math.hypot(0.5, 0.18) * Math.sqrt(2 / 20);
  expect(Math.abs(many.detection_rate - normalCdf(0.4 / error - 1.645))).toBeLessThan(0.15);
  expect(Math.abs(many.interval_width / (2 * 1.645 * error) - 1)).toBeLessThan(0.15);
  expect(Math.abs(many.false_positive_rate - 0.1)).toBeLessThan(0.09);
  expect(Number(few.detection_rate)).toBeLessThan(Number(many.detection_rate));
});

/** Estimates with a standard error of 0.1, and intervals of `width` times the right width. */
function verdictWith({ difference = 0.5, width = 1, bias = 0 }) {
  const around = (truth) =>
    times(200, (study) =>
      [-1, 1].map((side) => truth + 0.1 * (normalQuantile((study + 0.5) / 200) + side * 1.645 * width)),
    );
  const effect = { populations: [[{ mean: 0, sd: 1 }]], compared: 0, difference };
  const intervals = { 0: [{ size: 30, different: around(difference + bias), alike: around(0) }] };
  return judgePower({ effect, names: ["x"], interval: 0.9, lengths: ["8 blocks"], intervals }).verdict;
}

test.each([
  [{}, "pass", /With 30 participants in each group.*100% of studies find the difference, and 10%/],
  [{ difference: -0.5 }, "pass", /100% of studies/],
  [{ difference: 0.1645 }, "warn", /at best 50%/],
  [{ width: 0.6 }, "fail", /32% false positives/],
  [{ bias: 0.15 }, "fail", /as few as 56%/],
])("judges %j", (given, verdict, message) => {
  expect(verdictWith(given)).toEqual({ verdict, message: expect.stringMatching(message) });
});

test("the prior's bounds can make an effect smaller than stated", () => {
  const { free } = new JointPrior([{ name: "eps", scale: "logit", prior: "logit_normal(0, 1.5)", folded: true }], {});
  const population = { eps: { mean: -5, sd: 1 } };
  // A half-normal's mean is √(2/π) from its edge.
  expect(effectOf({ population, difference: 5 }, free).difference).toBeCloseTo(5 - Math.sqrt(2 / Math.PI), 4);
});

test.each([
  ["difference=9", /power.difference: the second group's mean would be 9, outside/],
  ["population.d.mean=-9", /power.population.d: the first group's mean/],
  ["parameter=g", /"g" is not estimated/],
  ["blocks=[2]", /length is set in trials/],
])("refuses %s", async (setting, message) => {
  const files = [project({ "p.yaml": SPEC }).path("p.yaml")];
  await expect(loadRuns({ files, set: [`validation.power.${setting}`] })).rejects.toThrow(message);
});

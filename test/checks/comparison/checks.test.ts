import { describe, expect, test } from "vitest";
import { judgeCalibration } from "../../../src/checks/comparison/calibration.ts";
import { judgeConfusion } from "../../../src/checks/comparison/confusion.ts";
import { judgeGap } from "../../../src/checks/comparison/exact-gap.ts";
import { judgePower } from "../../../src/checks/comparison/power.ts";
import { judgePredictions } from "../../../src/checks/comparison/prior-predictive.ts";
import { times } from "../../../src/common/lists.ts";
import { studiesOfOneSize } from "../../../src/comparison/studies.ts";
import { randomStream } from "../../../src/stats/random.ts";
import { reliability } from "../../../src/stats/reliability.ts";
import { normalCdf } from "../../../src/stats/special.ts";

const names = ["low", "high"];
const field = { names, priors: [0.5, 0.5] };

/** One observation from Normal(−1, 1) or Normal(1, 1), whose true log Bayes factor is twice the observation. */
function tested(distort = (logFactor) => logFactor, { count = 4000, highShare = 0.5, seed = 1 } = {}) {
  const random = randomStream(seed);
  const sets = times(count, (i) => ({ id: String(i), origins: [Number(i < count * highShare)] }));
  const exact = sets.map(({ origins }) => 2 * (2 * origins[0] - 1 + random.normal()));
  const supportOf = (logFactor) => ({ logEvidence: [0, logFactor] });
  return { field, names, sets, exact: exact.map(supportOf), supports: exact.map(distort).map(supportOf) };
}

const BROKEN = { "too sure": (x) => 3 * x, "too unsure": (x) => x / 3, biased: (x) => x + 1.5 };

test("ECE weights each bin's miss by its count", () => {
  const forecasts = [
    [0.12, false],
    [0.18, true],
    [0.95, true],
    [1, true],
    [0.93, false],
  ];
  const { error, bins } = reliability(forecasts.map(([probability, happened]) => ({ probability, happened })));
  expect(bins.map(({ count }) => count)).toEqual([0, 2, 0, 0, 0, 0, 0, 0, 0, 3]);
  expect(error).toBeCloseTo((2 * 0.35 + 3 * (0.96 - 2 / 3)) / 5, 12);
});

describe("calibration", () => {
  test("passes exact probabilities, on few data sets too", () => {
    const verdicts = times(40, (seed) => judgeCalibration(tested(undefined, { count: 200, seed })).verdict.verdict);
    expect(new Set(verdicts)).toEqual(new Set(["pass"]));
  });

  test("uses the model priors", () => {
    const lopsided = tested(undefined, { highShare: 0.2 });
    expect(judgeCalibration({ ...lopsided, field: { names, priors: [0.8, 0.2] } }).verdict.verdict).toBe("pass");
    expect(judgeCalibration(lopsided).verdict.verdict).toBe("fail");
  });

  test.each(Object.entries(BROKEN))("fails when %s", (_, distort) => {
    expect(judgeCalibration(tested(distort)).verdict.verdict).toBe("fail");
  });
});

describe("confusion", () => {
  test("finds the known accuracy", () => {
    const { verdict, tables } = judgeConfusion(tested(undefined, { count: 40_000 }));
    expect(verdict.verdict).toBe("pass");
    expect(tables[0].rows[0]).toEqual(["low", "low", expect.any(Number), expect.closeTo(normalCdf(1), 2)]);
  });

  test("fails on the prior alone, and warns when one model is mostly taken for another", () => {
    expect(judgeConfusion(tested(() => 0)).verdict.verdict).toBe("fail");
    expect(judgeConfusion(tested((x) => x + 3)).verdict).toMatchObject({
      verdict: "warn",
      message: expect.stringContaining("from low"),
    });
  });
});

test("exact_gap passes the exact answer, and fails the prior, which is calibrated", () => {
  expect(judgeGap(tested()).verdict.verdict).toBe("pass");
  expect(judgeCalibration(tested(() => 0)).verdict.verdict).toBe("pass");
  expect(judgeGap(tested(() => 0)).verdict.verdict).toBe("fail");
});

describe("power", () => {
  const outcomeWith = (pools, participants) =>
    studiesOfOneSize.run({ seed: 1, share: 0.8, studies: 150, pools, participants });
  const judged = (outcome) =>
    judgePower({ names, lengths: ["8 blocks"], outcomes: { 0: [outcome] }, share: 0.8, studies: 150 }).verdict;
  const certain = [[[0, -50]], [[-50, 0]]];

  test("with certain evidence is a binomial tail", () => {
    // Protected exceedance passes 0.95 when 16 of 20 people follow one model (0.953), which has probability 0.630.
    const { detection, falsePositives } = outcomeWith(certain, 20);
    expect((detection[0] + detection[1]) / 2).toBeCloseTo(0.63, 1);
    expect(falsePositives).toBeLessThan(0.04);
  });

  test("passes a large study, warns of a small one, and fails biased evidence", () => {
    expect(judged(outcomeWith(certain, 45)).verdict).toBe("pass");
    expect(judged(outcomeWith(certain, 5)).verdict).toBe("warn");
    expect(judged(outcomeWith([[[0, 1]], [[0, 3]]], 20)).verdict).toBe("fail");
  });
});

test("prior_predictive passes data that any one candidate expects, and fails data that none does", () => {
  const random = randomStream(1);
  const people = (count, rate) => times(count, (i) => ({ id: String(i), data: [rate + 0.02 * random.normal()] }));
  const profile = { measure: "Rate", labels: ["hit"], of: (data) => data };
  const simulated = { 0: people(1000, 0.2), 1: people(1000, 0.8) };
  const verdictOn = (participants) => judgePredictions(profile, { names, simulated, participants }).verdict.verdict;
  expect(verdictOn([...people(10, 0.2), ...people(10, 0.8)])).toBe("pass");
  expect(verdictOn(people(20, 0.5))).toBe("fail");
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { convergence, energyFraction } from "../../src/stats/convergence.ts";
import { sum } from "../../src/stats/describe.ts";
import { normal } from "../../src/stats/distributions.ts";
import { leaveOut, totalOf } from "../../src/stats/loo.ts";
import { powerSensitivity } from "../../src/stats/power-scaling.ts";
import { psis } from "../../src/stats/psis.ts";
import { ascendingOrder, meanRanks } from "../../src/stats/ranks.ts";
import { logistic } from "../../src/stats/special.ts";
import { columnsOf, EXPECTED } from "../support/likelihood.ts";

test.each(Object.entries(columnsOf("chains.csv")))(
  "R-hat, ESS and MCSE of %s chains match posterior's",
  (kind, draws) => {
    const found = convergence(draws, 4);
    for (const [name, value] of Object.entries(EXPECTED.chains[kind])) expect(found[name]).toBeCloseTo(value, 4);
  },
);

test("constant chains have no diagnostics", () => {
  expect(convergence(new Float64Array(404).fill(3), 4)).toMatchObject({ rhat: Number.NaN, essBulk: Number.NaN });
});

test("E-BFMI is the mean squared jump in energy over its variance", () => {
  expect(energyFraction(Float64Array.of(0, 2, 4))).toBe(1);
});

test.each(Object.entries(columnsOf("log-likelihoods.csv")))("PSIS-LOO of %s matches loo's", (observation, terms) => {
  const found = leaveOut(terms);
  for (const [name, value] of Object.entries(EXPECTED.loo[observation])) expect(found[name]).toBeCloseTo(value, 10);
});

test("a high Pareto k counts against an estimate only when the weights are uneven too", () => {
  const { obs20 } = columnsOf("log-likelihoods.csv");
  const nearlyEven = obs20.map((term) => -Math.log1p(1e-10 * Math.exp(-term)));
  expect(leaveOut(obs20).reliable).toBe(false);
  expect(leaveOut(nearlyEven)).toMatchObject({ paretoK: expect.closeTo(1.1, 1), reliable: true });
});

test("a constant log likelihood is its own elpd, and has no tail", () => {
  expect(leaveOut(new Float64Array(100).fill(-2))).toEqual({
    elpd: expect.closeTo(-2, 12),
    penalty: expect.closeTo(0, 12),
    paretoK: -Infinity,
    reliable: true,
  });
});

test("a total's standard error grows with the root of its terms", () => {
  expect(totalOf([1, 3, 1, 3])).toEqual({ estimate: 8, se: expect.closeTo(4 / Math.sqrt(3), 12) });
});

test("power scaling matches priorsense's", () => {
  const { logit_error_prob: logits, log_lik } = columnsOf("power-scaling.csv");
  const parts = { prior: logits.map(normal(0, 1.5).logDensity), likelihood: log_lik };
  for (const [part, logs] of Object.entries(parts)) {
    const expected = EXPECTED.powerScaling[part].map((value) => expect.closeTo(value, 4));
    expect(powerSensitivity([logits, logits.map(logistic)], logs)).toEqual(expected);
  }
});

test("smoothed weights sum to 1 and keep their order, whatever the ratios", () => {
  const ratio = fc.oneof(fc.double({ min: -800, max: 800, noNaN: true }), fc.constantFrom(0, -Infinity));
  fc.assert(
    fc.property(fc.array(ratio, { maxLength: 200, size: "max" }), (some) => {
      const ratios = [0, ...some];
      const { logWeights, paretoK } = psis(ratios);
      expect(sum(logWeights.map(Math.exp))).toBeCloseTo(1, 9);
      expect(paretoK).not.toBeNaN();
      const weights = Array.from(ascendingOrder(ratios), (draw) => Math.exp(logWeights[draw]));
      expect(weights.every((weight, i) => i === 0 || weight >= weights[i - 1] - 1e-12)).toBe(true);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("ties share their mean rank", () => {
  expect([...meanRanks([5, 1, 5, 0, 9])]).toEqual([3.5, 2, 3.5, 1, 5]);
});

import { describe, expect, test } from "vitest";
import { JointPrior } from "../../src/models/prior.ts";
import { correlation, mean, sd } from "../../src/stats/describe.ts";
import { logGamma } from "../../src/stats/special.ts";
import { fitWith } from "../support/likelihood.ts";

const RATE = { meaning: "", range: [0, 1], scale: "logit", prior: "uniform(0, 1)" };
const logBeta = (a, b) => logGamma(a) + logGamma(b) - logGamma(a + b);
const logBinomial = (hits, misses, rate) => (hits * Math.log(rate) || 0) + (misses * Math.log1p(-rate) || 0);

function study(logDensity, priors, traits = {}) {
  const parameters = ["p", "q"].map((name) => ({ ...RATE, ...traits, name }));
  const likelihood = (data) => ({ logDensity: (point, gradient) => logDensity(data, point, gradient) });
  return { model: { parameters, likelihood }, prior: new JointPrior(parameters, priors) };
}

function twoCoins([a, b, c, d], [p, q], gradient) {
  gradient.set([a / p - b / (1 - p), c / q - d / (1 - q)]);
  return logBinomial(a, b, p) + logBinomial(c, d, q);
}

function measured([seen], [p], gradient) {
  gradient.set([seen - p, 0]);
  return -((seen - p) ** 2) / 2;
}

describe("quadrature", () => {
  const counts = [
    [0, 0, 0, 0],
    [50, 0, 0, 50],
    [44, 6, 1, 49],
    [5000, 0, 1, 9000],
    [3e5, 1e5, 2e4, 7e5],
  ];
  test.each([0.1, 1, 2, 200])(
    "gives the evidence and means of two coins under beta(%f, same) priors",
    async (shape) => {
      const prior = `beta(${shape}, ${shape})`;
      for (const data of counts) {
        const [a, b, c, d] = data.map((count) => count + shape);
        const { evidence, draws, flag } = await fitWith("quadrature", study(twoCoins, { p: prior, q: prior }), data);
        expect(evidence.log).toBeCloseTo(logBeta(a, b) + logBeta(c, d) - 2 * logBeta(shape, shape), 4);
        expect((mean(draws[1]) - c / (c + d)) / sd(draws[1])).toBeCloseTo(0, 1.7);
        expect(flag).toBeUndefined();
      }
    },
  );

  test("follows the ridge of two parameters that only count as a product", async () => {
    const product = study((_, [p, q]) => logBinomial(3000, 7000, p * q), {});
    const { evidence, draws } = await fitWith("quadrature", product, []);
    expect(evidence.log).toBeCloseTo(logBeta(3001, 7001) + Math.log(-Math.log(0.3)), 4);
    expect(sd(draws[0].map((p, i) => p * draws[1][i])) / Math.sqrt(0.21 / 10_000)).toBeCloseTo(1, 1);
  });

  test("draws independent parameters independently", async () => {
    const { draws } = await fitWith("quadrature", study(twoCoins, {}), [5, 5, 5, 5]);
    expect(Math.abs(correlation(draws[0], draws[1]))).toBeLessThan(0.08);
  });

  test("gives the likelihood as the evidence when all parameters are fixed", async () => {
    const { evidence } = await fitWith("quadrature", study(twoCoins, { p: 0.5, q: 0.25 }), [1, 1, 1, 0]);
    expect(evidence.log).toBeCloseTo(Math.log(1 / 16), 12);
  });
});

describe.each(["quadrature", "nuts"])("%s", (method) => {
  const unbounded = { range: [-Infinity, Infinity], scale: "identity" };
  test.each([
    ["an unbounded prior, far from the data", measured, "normal(0, 1)", unbounded, [60], 30],
    ["a lower bound", measured, "normal(0, 1, lower=0)", unbounded, [0], 1 / Math.sqrt(Math.PI)],
    ["an upper bound", measured, "normal(3, 1, upper=3)", unbounded, [3], 3 - 1 / Math.sqrt(Math.PI)],
    ["two bounds", twoCoins, "uniform(0.2, 0.4)", {}, [1, 0, 0, 0], 0.28 / 0.9],
    ["a folded prior", twoCoins, "beta(2, 1)", { folded: true }, [1, 0, 0, 0], 1 / 3],
    ["a folded prior with a cliff", twoCoins, "uniform(0, 0.75)", { folded: true }, [0, 0, 0, 0], 7 / 24],
  ])("respects %s", async (_, likelihood, prior, traits, data, expected) => {
    const fitted = study(likelihood, { p: prior, q: 0.5 }, traits);
    const [draws] = (await fitWith(method, fitted, data)).draws;
    const [lowest, highest] = fitted.prior.free[0].distribution.support;
    expect(draws.every((draw) => draw >= lowest && draw <= highest)).toBe(true);
    expect(Math.abs(mean(draws) - expected) / sd(draws)).toBeLessThan(method === "nuts" ? 0.1 : 0.001);
  });

  test.each([1, 7, 2001])("gives %i draws when asked", async (count) => {
    expect((await fitWith(method, study(twoCoins, {}), [1, 2, 3, 4], count)).draws[1]).toHaveLength(count);
  });

  test("flags data that the model rules out", async () => {
    const { flag } = await fitWith(method, study(twoCoins, { q: 0 }), [1, 1, 1, 1]);
    expect(flag).toContain("cannot produce these data");
  });
});

test("nuts flags chains that diverge", async () => {
  const walled = study((data, point, gradient) => (point[0] > 0.5 ? -Infinity : twoCoins(data, point, gradient)), {});
  expect((await fitWith("nuts", walled, [5, 5, 5, 5], 400)).flag).toContain("divergences");
});

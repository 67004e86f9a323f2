import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { TextError } from "../../src/common/errors.ts";
import { JointPrior } from "../../src/models/prior.ts";
import { mean, sd } from "../../src/stats/describe.ts";
import { folded, logDensityAt } from "../../src/stats/distributions.ts";
import { distributionOf, parsePrior, printPrior } from "../../src/stats/prior-text.ts";
import { randomStream } from "../../src/stats/random.ts";

const prior = (text: string) => distributionOf(parsePrior(text));

describe("prior families", () => {
  test.each([
    ["normal(1, 2)", 3, Math.exp(-0.5) / (2 * Math.sqrt(2 * Math.PI)), 0.841344746],
    ["uniform(1, 5)", 2, 0.25, 0.25],
    ["beta(2, 2)", 0.25, 1.125, 0.15625],
    ["gamma(2, 3)", 1, 9 * Math.exp(-3), 1 - 4 * Math.exp(-3)],
    ["log_normal(0, 1)", 1, 1 / Math.sqrt(2 * Math.PI), 0.5],
    ["log_uniform(1, 100)", 10, 1 / (10 * Math.log(100)), 0.5],
    ["logit_normal(0, 1)", 0.5, 4 / Math.sqrt(2 * Math.PI), 0.5],
    ["normal(0, 1, lower=0)", 1, (2 * Math.exp(-0.5)) / Math.sqrt(2 * Math.PI), 0.682689492],
  ])("%s has the textbook density, CDF, quantile and slope", (text, x, density, cdf) => {
    const distribution = prior(text);
    expect(Math.exp(distribution.logDensity(x))).toBeCloseTo(density, 8);
    expect(distribution.cdf(x)).toBeCloseTo(cdf, 8);
    expect(distribution.quantile(cdf)).toBeCloseTo(x, 6);
    const difference = (distribution.logDensity(x + 1e-6) - distribution.logDensity(x - 1e-6)) / 2e-6;
    expect(distribution.slope(x)).toBeCloseTo(difference, 5);
  });

  test("bounds come before folding", () => {
    const half = folded(prior("uniform(0, 1, lower=0.2, upper=0.7)"));
    expect(half.support).toEqual([0.2, 0.5]);
    expect([0.1, 0.25, 0.4].map((x) => Math.exp(logDensityAt(half, x)))).toEqual(
      [0, 2, 4].map((x) => expect.closeTo(x)),
    );
    expect(half.quantile(0.6)).toBeCloseTo(0.4, 8);
  });
});

describe("the joint prior", () => {
  const eps = {
    name: "eps",
    meaning: "",
    range: [0, 1],
    scale: "logit",
    prior: "logit_normal(0, 1.5)",
    demo: 0.1,
    folded: true,
  };

  test("a folded logit-normal is half-normal on the logit scale", () => {
    const joint = new JointPrior([eps], {});
    const random = randomStream(1);
    const logits = Array.from({ length: 40_000 }, () => joint.free[0].unconstrain(joint.draw(random).eps));
    expect(mean(logits)).toBeCloseTo(-1.5 * Math.sqrt(2 / Math.PI), 1.5);
    expect(sd(logits)).toBeCloseTo(1.5 * Math.sqrt(1 - 2 / Math.PI), 1.5);
  });

  test("a fixed 0.9 is 0.1", () => {
    expect(new JointPrior([eps], { eps: 0.9 }).fixed).toEqual({ eps: 0.1 });
  });

  test.each(["logit_normal(0, 1.5)", "logit_normal(0, 50)", "beta(0.05, 0.05)", "uniform(0.6, 0.9)"])(
    "any normal score maps inside %s",
    (text) => {
      const [free] = new JointPrior([eps], { eps: text }).free;
      const [lowest, highest] = free.distribution.support;
      const isInside = (z) =>
        free.fromNormal(z) >= lowest &&
        free.fromNormal(z) <= highest &&
        Number.isFinite(free.unconstrain(free.fromNormal(z)));
      fc.assert(fc.property(fc.double({ noNaN: true }), isInside), { seed: 1 });
    },
  );

  test("normal scores map back and forth", () => {
    const [free] = new JointPrior([eps], {}).free;
    for (const z of [-3, -0.7, 0, 1.3, 3]) expect(free.toNormal(free.fromNormal(z))).toBeCloseTo(z, 3);
  });
});

describe("prior text", () => {
  test("printing and then parsing gives the same prior", () => {
    const positive = fc.double({ min: 1e-9, max: 1e22, noNaN: true });
    const priors = fc.record({
      family: fc.constantFrom("normal", "beta", "gamma", "log_normal"),
      numbers: fc.tuple(positive, positive),
    });
    fc.assert(
      fc.property(priors, (written) => void expect(parsePrior(printPrior(written))).toEqual(written)),
      { seed: 1 },
    );
  });

  test("any text gives a prior, or an error that points inside it", () => {
    const pieces = fc.constantFrom(
      "beta",
      "normal",
      "uniform",
      "(",
      ")",
      ",",
      " ",
      "1",
      "-2",
      ".5",
      "lower=",
      "upper=",
      "x",
      "1e999",
    );
    const texts = fc.oneof(
      fc.string(),
      fc.array(pieces).map((parts) => parts.join("")),
      fc.array(pieces).map((parts) => `beta(${parts.join("")})`),
    );
    const holds = (text) => {
      try {
        return prior(text).support.length === 2;
      } catch (error) {
        return error instanceof TextError && error.offset <= text.length;
      }
    };
    fc.assert(fc.property(texts, holds), { seed: 1, numRuns: 1000 });
  });

  test.each([
    ["logitnormal(0, 1)", 'Did you mean "logit_normal"?'],
    ["normal(0, 1,5)", "Write decimals with a point"],
    ["normal(0, 0)", "needs sd above 0"],
    ["normal(0, 1, lower=2, upper=1)", "next to none of this prior"],
  ])("%s is refused", (text, message) => {
    expect(() => parsePrior(text)).toThrow(message);
  });
});

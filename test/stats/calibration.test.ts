import fc from "fast-check";
import { expect, test } from "vitest";
import { times } from "../../src/common/lists.ts";
import { calibrationError, LEVELS, nrmse, posteriorContraction, scoreDraws } from "../../src/stats/calibration.ts";
import { logBinomialCdf } from "../../src/stats/count-probabilities.ts";
import { kernelDensity } from "../../src/stats/density.ts";
import { mean, median, sum } from "../../src/stats/describe.ts";
import { misfitTest, predictiveBands } from "../../src/stats/predictive.ts";
import { randomStream } from "../../src/stats/random.ts";
import { incompleteBeta, normalCdf, normalQuantile } from "../../src/stats/special.ts";
import { rankAmong, runUniformity } from "../../src/stats/uniformity.ts";

const random = randomStream(1, "calibration");
const normalScores = (count) => times(count, (i) => normalQuantile((i + 0.5) / count));

test("the metrics match their closed forms, with data sets and draws unequal in number", () => {
  // The posterior has SD 0.3 and its mean errs by SD 0.6, so a central interval of z covers 2Φ(z/2) − 1.
  const draws = normalScores(301);
  const scores = normalScores(800).map((error) =>
    scoreDraws(
      draws.map((z) => 0.3 * z),
      0.6 * error,
      random,
    ),
  );
  const prior = { mean: 0, variance: 1 };
  const typicalError = 0.6 * normalQuantile(0.75);
  const shortfalls = LEVELS.map((level) => level - (2 * normalCdf(normalQuantile((1 + level) / 2) / 2) - 1));
  expect(posteriorContraction(scores, prior)).toBeCloseTo(0.91, 3);
  expect(nrmse(scores, prior)).toBeCloseTo(Math.hypot(0.3, typicalError) / Math.hypot(1, typicalError), 2);
  expect(calibrationError(scores)).toBeCloseTo(median(shortfalls), 2);
});

test("the binomial CDF agrees with the incomplete beta function, and stays finite far in the tail", () => {
  const cases = fc.tuple(fc.integer({ min: 1, max: 300 }), fc.nat(), fc.double({ min: 0.01, max: 0.99, noNaN: true }));
  fc.assert(
    fc.property(cases, ([n, pick, p]) => {
      const k = pick % n;
      expect(Math.exp(logBinomialCdf(k, n, p))).toBeCloseTo(incompleteBeta(1 - p, n - k, k + 1), 9);
    }),
    { seed: 1 },
  );
  expect(logBinomialCdf(0, 10_000, 0.5)).toBeCloseTo(10_000 * Math.log(0.5), 6);
});

test("the uniformity p-value is the share of all possible ranks that stray as far", () => {
  const [count, draws] = [5, 3];
  const all = times(4 ** count, (code) =>
    runUniformity(
      times(count, (digit) => (code >> (2 * digit)) & 3),
      draws,
    ),
  );
  for (const { pValue, logGamma } of all.filter((_, code) => code % 37 === 0)) {
    expect(pValue).toBeCloseTo(mean(all.map((other) => Number(other.logGamma <= logGamma + 1e-9))), 8);
  }
});

test("uniform ranks leave the band 5% of the time, exactly when Log Gamma is negative", () => {
  const results = times(1500, () =>
    runUniformity(
      times(100, () => random.below(30)),
      29,
    ),
  );
  for (const { below, band, logGamma } of results) {
    expect(below.some((count, j) => count < band.lower[j] || count > band.upper[j])).toBe(logGamma < 0);
  }
  expect(Math.abs(mean(results.map(({ logGamma }) => Number(logGamma < 0))) - 0.05)).toBeLessThan(0.018);
});

test("ties are ranked at random", () => {
  expect(new Set(times(200, () => rankAmong([0, 1, 1, 1, 2], 1, random)))).toEqual(new Set([1, 2, 3, 4]));
});

test("a density has area 1, and stays level up to the bounds of a uniform", () => {
  const curve = kernelDensity(
    times(2000, (i) => (i + 0.5) / 2000),
    [0, 1],
  );
  for (const { y } of curve) expect(y).toBeCloseTo(1, 1);
  const bell = kernelDensity(normalScores(500), [-Infinity, Infinity]);
  expect(sum(bell.map(({ y }) => y)) * (bell[1].x - bell[0].x)).toBeCloseTo(1, 2);
});

test("profiles may differ in length and have gaps", () => {
  const profiles = [
    [NaN, 0.2, 1],
    [0.5, 0.4],
    [0.7, 0.6],
  ];
  expect(predictiveBands(profiles).map((quantiles) => quantiles[2])).toEqual([0.6, 0.4, 1]);
  expect(misfitTest(profiles)([NaN, 0.4])).toBe(1);
});

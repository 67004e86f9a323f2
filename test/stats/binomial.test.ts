import { expect, test } from "vitest";
import { times } from "../../src/common/lists.ts";
import { drawBinomial } from "../../src/stats/binomial.ts";
import { mean, variance } from "../../src/stats/describe.ts";
import { randomStream } from "../../src/stats/random.ts";

test.each([
  [1, 0.3],
  [50, 0.9],
  [65, 0.5],
  [5000, 0.001],
  [1_000_000, 0.37],
])("%d trials at %d have the binomial moments", (trials, p) => {
  const random = randomStream(1, trials);
  const draws = times(10_000, () => drawBinomial(trials, p, random));
  const spread = trials * p * (1 - p);
  expect(Math.abs(mean(draws) - trials * p)).toBeLessThan(4 * Math.sqrt(spread / draws.length));
  expect(variance(draws) / spread).toBeCloseTo(1, 1);
});

test("certain outcomes are certain", () => {
  expect([0, 1].map((p) => drawBinomial(1000, p, randomStream(1)))).toEqual([0, 1000]);
});

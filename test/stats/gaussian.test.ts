import { expect, test } from "vitest";
import { times } from "../../src/common/lists.ts";
import { covariance, mean } from "../../src/stats/describe.ts";
import { cholesky, gaussianLike } from "../../src/stats/gaussian.ts";
import { randomStream } from "../../src/stats/random.ts";

test("the Cholesky factor of a known matrix", () => {
  const lower = cholesky([
    [4, 2, -2],
    [2, 10, 5],
    [-2, 5, 6],
  ]);
  expect(lower.map((row) => [...row])).toEqual([[2], [1, 3], [-1, 2, 1]]);
});

test("a fitted Gaussian has the draws' moments, and a normalised density", () => {
  // Means 1 and 2, variances 1 and 4, covariance 1.
  const gaussian = gaussianLike([
    [0, 1, 2],
    [2, 0, 4],
  ]);
  expect(gaussian.logDensity([2, 2])).toBeCloseTo(-Math.log(2 * Math.PI * Math.sqrt(3)) - 2 / 3, 12);
  const random = randomStream(1);
  const draws = times(20_000, () => gaussian.draw(random));
  const [xs, ys] = [0, 1].map((i) => draws.map((draw) => draw[i]));
  expect(mean(ys)).toBeCloseTo(2, 1);
  expect(covariance(xs, ys)).toBeCloseTo(1, 1);
});

import { expect, test } from "vitest";
import { times } from "../../../src/common/lists.ts";
import { bridgeEvidence } from "../../../src/inference/bridge/bridge.ts";
import { mean, sd } from "../../../src/stats/describe.ts";
import { randomStream } from "../../../src/stats/random.ts";

/** The logarithms of a Gamma(2) and a Gamma(4), the second shifted by the first. It integrates to 1! · 3! · e⁻⁵⁰⁰. */
const skewed = ([x, y]) => 2 * x - Math.exp(x) + 4 * (y - x) - Math.exp(y - x) - 500;

/** Each draw is repeated, as a sticky chain would. */
function stickyChains(random) {
  const draws = times(400, () => [Math.log(random.gamma(2)), Math.log(random.gamma(4))]).flatMap((draw) => [
    draw,
    draw,
    draw,
  ]);
  return [Float64Array.from(draws, ([x]) => x), Float64Array.from(draws, ([x, y]) => x + y)];
}

test("the estimate is unbiased, and its stated error is its real one", () => {
  const found = times(150, (seed) =>
    bridgeEvidence(skewed, stickyChains(randomStream(seed)), 4, randomStream(seed, "bridge")),
  );
  const logs = found.map(({ log }) => log);
  expect(mean(logs)).toBeCloseTo(Math.log(6) - 500, 2);
  expect(mean(found.map(({ se }) => se)) / sd(logs)).toBeGreaterThan(0.8);
  expect(mean(found.map(({ se }) => se)) / sd(logs)).toBeLessThan(1.25);
});

test("chains that never moved give no evidence", () => {
  expect(bridgeEvidence(skewed, [new Float64Array(400), new Float64Array(400)], 4, randomStream(1))).toBeUndefined();
});

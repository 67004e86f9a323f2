import { expect, test } from "vitest";
import { times } from "../../../src/common/lists.ts";
import { emphasised } from "../../../src/inference/npe/emphasis.ts";
import { mean, variance } from "../../../src/stats/describe.ts";
import { randomStream } from "../../../src/stats/random.ts";

test("emphasis moves the data towards high scores, and leaves the posterior as it was", () => {
  // θ ~ N(0, 1) and x ~ N(θ, 1), so θ | x ~ N(x / 2, 1 / 2).
  const draw = (random) => {
    const theta = random.normal();
    return { target: [theta], data: theta + random.normal() };
  };
  const source = emphasised({ draw }, (x) => x, 1);
  const random = randomStream(2);
  const kept = times(40_000, () => source.draw(random));
  const residuals = kept.map(({ target, data }) => target[0] - data / 2);
  expect(mean(kept.map(({ data }) => data))).toBeGreaterThan(0.6);
  expect(mean(residuals)).toBeCloseTo(0, 1.6);
  expect(variance(residuals)).toBeCloseTo(0.5, 1.6);
});

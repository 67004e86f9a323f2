import { expect, test } from "vitest";
import { firstLayout, largerLayout, learnersIn } from "../../src/inference/smc/layout.ts";

const AMPLE = { budget: 10_000_000, learnerBytes: 5000 };

test("islands grow with the disagreement between populations, as far as eight more are affordable", () => {
  const first = firstLayout(300, AMPLE);
  expect(largerLayout(first, 0.6, AMPLE)).toBeUndefined();
  expect(largerLayout(first, 2, AMPLE)).toEqual({ ...first, islandSize: 4 * first.islandSize });
  expect(learnersIn(largerLayout(first, 50, { ...AMPLE, budget: 80_000 }))).toBe(10_000);
  expect(largerLayout(first, 50, { ...AMPLE, budget: 20_000 })).toBeUndefined();
  expect(largerLayout(first, Number.NaN, AMPLE)).toBeUndefined();
});

test("an island of the largest learners fits in memory", () => {
  const means = { ...AMPLE, learnerBytes: 1_760_000 };
  const first = firstLayout(2000, means);
  expect(first.islandSize * means.learnerBytes).toBeLessThan(450e6);
  expect(largerLayout(first, 50, means)).toBeUndefined();
});

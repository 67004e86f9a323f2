import { expect, test } from "vitest";
import { firstLayout, largerLayout, learnersIn } from "../../src/inference/smc/layout.ts";

const AMPLE = { budget: 10_000_000, learnerBytes: 5000 };

test("islands grow where populations rest on few founders, as far as eight more are affordable", () => {
  const first = firstLayout(300, AMPLE);
  expect(largerLayout(first, 25, AMPLE)).toBeUndefined();
  expect(largerLayout(first, 8, AMPLE)).toEqual({ ...first, islandSize: 4 * first.islandSize });
  expect(learnersIn(largerLayout(first, 1, { ...AMPLE, budget: 80_000 }))).toBe(10_000);
  expect(largerLayout(first, 1, { ...AMPLE, budget: 20_000 })).toBeUndefined();
  expect(largerLayout(first, Number.NaN, AMPLE)).toBeUndefined();
});

test("an island of the largest learners fits in memory", () => {
  const means = { ...AMPLE, learnerBytes: 1_760_000 };
  const first = firstLayout(2000, means);
  expect(first.islandSize * means.learnerBytes).toBeLessThan(450e6);
  expect(largerLayout(first, 1, means)).toBeUndefined();
});

import { expect, test } from "vitest";
import { times } from "../../src/common/lists.ts";
import { ABSENT } from "../../src/experiment/data-set.ts";
import { Island } from "../../src/inference/smc/island.ts";
import { STRETCH } from "../../src/inference/smc/lineages.ts";
import { Pacing } from "../../src/inference/smc/pacing.ts";
import { mean, sum, variance } from "../../src/stats/describe.ts";
import { randomStream } from "../../src/stats/random.ts";

const STRETCHES = 20;
const HARD = 12;
const LUCK = 0.02;

/** A person whom every learner matches, except on one trial, where only a lucky one does. */
const trials = {
  shown: times(STRETCHES * STRETCH, (trial) => +(trial === HARD * STRETCH + 7)),
  response: times(STRETCHES * STRETCH, () => 1),
  feedback: times(STRETCHES * STRETCH, () => ABSENT),
};

function runIsland(sizes, random) {
  const learner = { predict: (isHard) => (isHard ? random.bernoulli(LUCK) : 1), copy: () => learner };
  const weights = new Float64Array(sizes[0]).fill(1 / sizes[0]);
  const { logTotals, losses } = new Island(() => learner, weights, { trials, sizes, say: 1, random }).run();
  return { evidence: Math.exp(logTotals.at(-1)), losses };
}

test("an island blames its error on the stretch that causes it, and by the right amount", () => {
  const sizes = times(STRETCHES, () => 20_000);
  const { losses } = runIsland(sizes, randomStream(1));
  expect(losses).toHaveLength(STRETCHES);
  // One learner's relative variance is 1 / LUCK − 1.
  expect(losses[HARD] / (1 / LUCK - 1)).toBeCloseTo(1, 0.7);
  expect(sum(losses.map(Math.abs)) - losses[HARD]).toBeLessThan(2);
});

test("pacing takes no more learners, leaves the evidence unbiased, and cuts its variance", () => {
  const random = randomStream(2);
  const pacing = new Pacing(trials.shown.length);
  const sizesNow = () => pacing.crowding().map((crowding) => Math.round(200 * crowding));
  const even = sizesNow();
  expect([...even]).toEqual(times(STRETCHES, () => 200));
  const before = times(150, () => runIsland(even, random));
  for (const { losses } of before) pacing.note(losses, 1);
  const after = times(150, () => runIsland(sizesNow(), random));

  const [plain, paced] = [before, after].map((runs) => runs.map(({ evidence }) => evidence / LUCK));
  expect(mean(sizesNow())).toBeLessThan(201);
  expect(Math.abs(mean(paced) - 1)).toBeLessThan(3.5 * Math.sqrt(variance(paced) / paced.length));
  expect(variance(paced)).toBeLessThan(variance(plain) / 4);
});

import { expect, test } from "vitest";
import { times } from "../../src/common/lists.ts";
import { evenlySpaced, mean, sd, sum } from "../../src/stats/describe.ts";
import { modelFrequencies } from "../../src/stats/model-frequencies.ts";
import { randomStream } from "../../src/stats/random.ts";

const solve = (rows) => modelFrequencies(rows, 20_000, randomStream(1));

test("two models agree with integration over their frequency", () => {
  const random = randomStream(2);
  const rows = times(60, () => [0, 0.4 + 1.5 * random.normal()]);
  const grid = evenlySpaced(0.0005, 0.9995, 1000);
  const likelihood = (r) => Math.exp(sum(rows.map(([, log]) => Math.log(1 - r + r * Math.exp(log)))));
  const heights = grid.map(likelihood);
  const risk = likelihood(0.5) / (likelihood(0.5) + mean(heights));
  const exceedance = sum(heights.slice(500)) / sum(heights);

  const found = solve(rows);
  expect(mean(found.draws[1])).toBeCloseTo(sum(grid.map((r, i) => r * heights[i])) / sum(heights), 2);
  expect(found.exceedance[1]).toBeCloseTo(exceedance, 2);
  expect(found.omnibusRisk).toBeCloseTo(risk, 2);
  expect(found.protectedExceedance[1]).toBeCloseTo((1 - risk) * exceedance + risk / 2, 2);
});

test("people whose model is certain give the Dirichlet of their counts", () => {
  const rows = [0, 0, 0, 0, 0, 1, 2].map((model) => times(3, (k) => (k === model ? -900 : -Infinity)));
  const { draws, omnibusRisk } = solve(rows);
  expect(mean(draws[0])).toBeCloseTo(0.6, 2);
  // Under the flat prior these assignments have probability 2! · 5! / 9!, and under equal frequencies 3⁻⁷.
  expect(omnibusRisk).toBeCloseTo(3 ** -7 / (3 ** -7 + 240 / 362_880), 10);
});

test("any number of uninformative people leave the prior as it is", () => {
  const { draws, omnibusRisk } = solve(times(200, () => [-3, -3]));
  expect(sd(draws[0])).toBeCloseTo(Math.sqrt(1 / 12), 2);
  expect(omnibusRisk).toBeCloseTo(0.5, 10);
});

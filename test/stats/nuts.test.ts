import { expect, test } from "vitest";
import { times } from "../../src/common/lists.ts";
import { convergence } from "../../src/stats/convergence.ts";
import { correlation, mean } from "../../src/stats/describe.ts";
import { sampleNuts } from "../../src/stats/nuts/sample.ts";
import { randomStream } from "../../src/stats/random.ts";

function sample(density, size: number, options = {}) {
  const starts = times(4, () => new Array(size).fill(0.1));
  return sampleNuts(density, { starts, warmup: 500, draws: 1000, ...options }, randomStream(1));
}

test("recovers a correlated 20-dimensional Gaussian whose SDs span four powers of ten", () => {
  const [size, rho] = [20, 0.8];
  const sds = times(size, (i) => 10 ** (-2 + (4 * i) / 19));
  // An autoregressive series: neighbours correlate by rho, and coordinate i has mean i SDs.
  const density = (point, gradient) => {
    let total = 0;
    gradient.fill(0);
    for (let i = 0; i < size; i++) {
      const residual = point[i] / sds[i] - i - (i > 0 ? rho * (point[i - 1] / sds[i - 1] - i + 1) : 0);
      const pull = residual / (i > 0 ? 1 - rho * rho : 1);
      total -= (residual * pull) / 2;
      gradient[i] -= pull / sds[i];
      if (i > 0) gradient[i - 1] += (rho * pull) / sds[i - 1];
    }
    return total;
  };
  const { draws, divergences, energyFraction } = sample(density, size);
  expect(divergences).toBe(0);
  expect(energyFraction).toBeGreaterThan(0.7);
  draws.forEach((values, i) => {
    const { rhat, essBulk, mcse, sd } = convergence(values, 4);
    expect(rhat).toBeLessThan(1.01);
    expect(essBulk).toBeGreaterThan(800);
    expect(Math.abs(mean(values) - i * sds[i])).toBeLessThan(4 * mcse);
    expect(sd / sds[i]).toBeCloseTo(1, 1);
    if (i > 0) expect(correlation(values, draws[i - 1])).toBeCloseTo(rho, 1);
  });
});

test("reports divergences on Neal's funnel", () => {
  const density = (point, gradient) => {
    const precision = Math.exp(-point[0]);
    let squares = 0;
    for (let i = 1; i < 10; i++) {
      squares += point[i] ** 2;
      gradient[i] = -point[i] * precision;
    }
    gradient[0] = -point[0] / 9 - 4.5 + (squares * precision) / 2;
    return -(point[0] ** 2) / 18 - 4.5 * point[0] - (squares * precision) / 2;
  };
  const { divergences, energyFraction } = sample(density, 10, { targetAcceptance: 0.8 });
  expect(divergences).toBeGreaterThan(0);
  expect(energyFraction).toBeLessThan(0.2);
});

test.each([undefined, { centre: [1], spread: [1] }])(
  "leaves a skewed density invariant, with leaps from %j",
  (leaps) => {
    const logOfExponential = (point, gradient) => {
      gradient[0] = 1 - Math.exp(point[0]);
      return point[0] - Math.exp(point[0]);
    };
    const values = sample(logOfExponential, 1, { draws: 25_000, leaps }).draws[0];
    const { mcse, sd } = convergence(values, 4);
    expect(Math.abs(mean(values) + 0.5772157)).toBeLessThan(3.5 * mcse);
    expect(Math.abs(sd - Math.PI / Math.sqrt(6))).toBeLessThan(0.03);
  },
);

test("counts trajectories that reach the greatest depth", () => {
  const density = (point, gradient) => {
    gradient[0] = -point[0];
    return -(point[0] ** 2) / 2;
  };
  expect(sample(density, 1, { maxDepth: 1 }).cutShort).toBeGreaterThan(1000);
  expect(sample(density, 1).cutShort).toBe(0);
});

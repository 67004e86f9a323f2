import { describe, expect, test } from "vitest";
import { withNetwork } from "../../dist/networks/network.js";
import { randomStream } from "../../dist/stats/random.js";
import {
  blueprintOf,
  jostle,
  lossAndGradient,
  randomBatch,
  relativeError,
  TINY_HEADS,
  TINY_SUMMARIES,
} from "./support/networks.ts";

const pairs = TINY_SUMMARIES.flatMap((summary) =>
  TINY_HEADS.map((head) => [summary.type, head.type, blueprintOf(summary, head)]),
);

describe("the gradient of each weight tensor matches finite differences", () => {
  test.each(pairs)("%s with %s", (_, __, blueprint) =>
    withNetwork(blueprint, "wasm", async (network) => {
      const [weights, batch] = [jostle(network), randomBatch(blueprint)];
      const { gradient } = await lossAndGradient(network, batch);
      const random = randomStream(3);
      for (const { offset, size } of network.weights.blocks) {
        const direction = weights.map((_, i) =>
          i >= offset && i < offset + size ? random.normal() / Math.sqrt(size) : 0,
        );
        const lossAt = (distance) => {
          network.weights.assign(weights.map((weight, i) => weight + distance * direction[i]));
          return network.loss(batch, randomStream(9));
        };
        const measured = ((await lossAt(0.001)) - (await lossAt(-0.001))) / 0.002;
        const claimed = gradient.reduce((total, slope, i) => total + slope * direction[i], 0);
        expect(Math.hypot(...gradient.subarray(offset, offset + size))).toBeGreaterThan(0);
        expect(Math.abs(measured - claimed)).toBeLessThan(0.004 + 0.01 * Math.abs(claimed));
      }
    }),
  );
});

test.each(TINY_SUMMARIES.slice(1))("extra padding changes nothing for $type", async (summary) => {
  const withRows = (rows) => {
    const blueprint = blueprintOf(summary, TINY_HEADS[0], 3, rows);
    return withNetwork(blueprint, "wasm", (network) => {
      jostle(network);
      return lossAndGradient(network, randomBatch(blueprint));
    });
  };
  const [tight, padded] = [await withRows(5), await withRows(19)];
  expect(padded.loss).toBeCloseTo(tight.loss, 4);
  expect(relativeError(padded.gradient, tight.gradient)).toBeLessThan(1e-5);
});

test.each(pairs)("%s with %s takes one parameter, one data set and one trial", (_, __, { summary, head }) => {
  const blueprint = blueprintOf(summary, head, 1, 1);
  return withNetwork(blueprint, "wasm", async (network) => {
    jostle(network);
    const batch = randomBatch(blueprint, 1);
    const { loss, gradient } = await lossAndGradient(network, batch);
    const answer = await network.answer(batch.inputs, 1, randomStream(1));
    expect(answer).toHaveLength(1);
    expect([loss, ...gradient, ...answer].every(Number.isFinite)).toBe(true);
  });
});

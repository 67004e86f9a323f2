import { expect, test } from "vitest";
import { Optimiser } from "../../dist/networks/training/optimiser.js";

/** One layer with two inputs, a bias and one output. */
const BLOCKS = [
  { shape: [2, 1], offset: 0, size: 2 },
  { shape: [1], offset: 2, size: 1 },
];

function stepper(kind) {
  const optimiser = new Optimiser(BLOCKS, kind);
  const held = { weights: new Float32Array(3), optimiser: new Float32Array(optimiser.stateSize) };
  let step = 0;
  const take = (rate, ...shards) =>
    optimiser.step(
      { ...held, gradients: shards.map((shard) => Float32Array.from(shard)) },
      { count: 1, step: step++, rate },
    );
  return { ...held, take };
}

test("Adam's first step moves each weight by the learning rate, against the sum of the shards", () => {
  const { weights, take } = stepper("adam");
  take(0.1, [1, 0.2, -0.5], [-0.5, -0.4, 0]);
  expect([...weights]).toEqual([-0.1, 0.1, 0.1].map((value) => expect.closeTo(value, 6)));
});

test("a huge gradient counts for no more than one of length 3", () => {
  const [spiked, steady] = [stepper("adam"), stepper("adam")];
  spiked.take(0.1, [1e9, 0, 0]);
  steady.take(0.1, [3, 0, 0]);
  for (const { take } of [spiked, steady]) take(0.1, [-1, 1, 1]);
  expect(spiked.weights[0]).toBeCloseTo(steady.weights[0], 6);
});

test("a gradient that is not finite changes nothing", () => {
  const { weights, optimiser, take } = stepper("soap");
  expect(take(0.1, [1, Number.NaN, 1])).toBe(false);
  expect([...weights, ...optimiser].every((value) => value === 0)).toBe(true);
});

test("SOAP finds the bottom of a narrow, slanting valley long before Adam does", () => {
  const [soap, adam] = ["soap", "adam"].map((kind) => {
    const { weights, take } = stepper(kind);
    for (let step = 0; step < 300; step++) {
      const [across, along] = [weights[0] + weights[1] - 1, 0.001 * (weights[0] - weights[1] - 1)];
      take(0.05 * (1 - step / 300), [across + along, across - along, 0]);
    }
    return Math.hypot(weights[0] - 1, weights[1]);
  });
  expect(soap).toBeLessThan(0.01);
  expect(adam).toBeGreaterThan(0.1);
});

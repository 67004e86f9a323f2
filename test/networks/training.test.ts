import { afterEach, describe, expect, test, vi } from "vitest";
import { fromBytes, toBytes } from "../../dist/engine/bytes.js";
import { tf } from "../../dist/networks/tf.js";
import { runHere, runOnThreads, SMALL, toyTask } from "./support/train.ts";

afterEach(() => vi.restoreAllMocks());

describe("a team", () => {
  test("reaches the same bytes at any thread count", async () => {
    const task = toyTask({ simulations: 12_000, batch_size: 300 });
    expect(await runOnThreads(task, 3)).toEqual(await runHere(task));
  });

  test("stops together when the loss is not finite, and names the step", async () => {
    const task = toyTask({ simulations: 50_000, batch_size: 300, validation_sets: 1, problem: { spoil: 0.001 } });
    await expect(runOnThreads(task, 2)).rejects.toThrow(/stopped being a finite number at step \d+ of 166\./);
  });
});

test.each(["online", "offline"])("%s training resumes from a checkpoint to the same bytes", async (mode) => {
  const task = toyTask({ mode, simulations: 1000, batch_size: 50, epochs: 3 });
  let clock = 0;
  vi.spyOn(Date, "now").mockImplementation(() => (clock += 500));
  const saved = [];
  const whole = await runHere(task, { checkpoint: { load() {}, save: (state) => saved.push(toBytes(state)) } });
  const middle = fromBytes(saved[saved.length >> 1]);
  const reported = [];
  const resumed = await runHere(task, {
    checkpoint: { load: () => middle, save() {} },
    progress: ({ done }) => reported.push(done),
  });
  expect(reported[0]).toBe((middle.step + 1) * 50);
  expect(resumed).toEqual(whole);
});

test("training leaves no tensors behind, and holds no more at its end than at its start", async () => {
  await runHere(toyTask({ simulations: 16 }));
  const before = tf.memory().numTensors;
  let clock = 0;
  vi.spyOn(Date, "now").mockImplementation(() => (clock += 500));
  const held = new Set();
  await runHere(toyTask({ simulations: 2000 }), { progress: () => held.add(tf.memory().numBytes) });
  expect(held.size).toBe(1);
  expect(tf.memory().numTensors).toBe(before);
});

describe("offline training", () => {
  const few = { mode: "offline", simulations: 32, batch_size: 16, epochs: 400, patience: 20, learning_rate: 0.02 };

  test("stops early, and restores the weights with the lowest validation loss", async () => {
    const saved = new Map();
    let clock = 0;
    vi.spyOn(Date, "now").mockImplementation(() => (clock += 10_000));
    const checkpoint = { load() {}, save: ({ step, weights }) => saved.set(step, weights) };
    const { history, keptStep, weights } = await runHere(toyTask(few), { checkpoint });
    const best = history.val_loss.indexOf(Math.min(...history.val_loss));
    expect(history.step).toHaveLength(best + 21);
    expect(keptStep).toBe(2 * (best + 1));
    expect(weights).toEqual(saved.get(keptStep));
  });

  test("shares its simulations between architectures", () => {
    const [first, second] = [toyTask(few), toyTask({ ...few, summary: SMALL.deep_set, batch_size: 8 })];
    expect(first.key).not.toBe(second.key);
    expect(first.needs.examples.key).toBe(second.needs.examples.key);
  });
});

test("online training does not depend on the offline settings", () => {
  expect(toyTask({ epochs: 2, patience: 1 }).key).toBe(toyTask().key);
});

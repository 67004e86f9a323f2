import { describe, expect, test } from "vitest";
import { loadNetwork, saveNetwork } from "../../dist/networks/storage.js";
import { answer } from "../../dist/networks/trained.js";
import { randomStream } from "../../dist/stats/random.js";
import { toyEncodings } from "./support/toy.mjs";
import { runHere, toyTask } from "./support/train.ts";

const trained = await runHere(toyTask({ simulations: 200 }));

const person = (id) => ({ data: { readings: [id, id, id] }, random: randomStream(id) });
const ask = (network, ids, encodings = toyEncodings) =>
  answer(network, { encodings, batch: ids.map(person), draws: 10 }, "wasm");
const reloaded = (changes = () => ({})) => {
  const files = saveNetwork(trained);
  return loadNetwork((name) => Buffer.from({ ...files, ...changes(files) }[name]));
};

test("a participant's draws do not depend on who shares the batch", async () => {
  expect((await ask(trained, [3, 2, 1]))[1]).toEqual((await ask(trained, [2]))[0]);
});

test("a stored network comes back as it was", () => {
  expect(reloaded()).toEqual(trained);
});

describe("a stored network is refused, with the reason, when", () => {
  const edited = (from, to) => (files) => ({ "network.json": files["network.json"].replace(from, to) });

  test.each([
    ["it has another format", edited(/"format": \d+/, '"format": 99'), /has format 99/],
    ["its description is cut short", edited(/\}\s*$/, ""), /not valid JSON/],
    ["its weights are cut short", (files) => ({ "weights.bin": files["weights.bin"].subarray(3) }), /is damaged/],
    ["its architecture was edited", edited('"width": 16', '"width": 17'), /is damaged/],
  ])("%s", (_, change, message) => {
    expect(() => reloaded(change)).toThrow(message);
  });

  test("the encoding has another shape", async () => {
    const encodings = { features: () => ({ ...toyEncodings.features(), shape: [3] }) };
    await expect(ask(trained, [1], encodings)).rejects.toThrow(/takes 2 inputs, and these data give 3/);
  });
});

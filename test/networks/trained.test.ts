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
const reloaded = (changed = {}) => loadNetwork((name) => Buffer.from({ ...saveNetwork(trained), ...changed }[name]));

test("a participant's draws do not depend on who shares the batch", async () => {
  expect((await ask(trained, [3, 2, 1]))[1]).toEqual((await ask(trained, [2]))[0]);
});

test("a stored network comes back as it was", () => {
  expect(reloaded()).toEqual(trained);
});

describe("a stored network is refused, with the reason, when", () => {
  test("it has another format", () => {
    expect(() => reloaded({ "network.json": '{"format": 99}' })).toThrow(/has format 99/);
  });

  test.each([0, 1.5, null, "1"])("its format is %j, which no release wrote", (format) => {
    expect(() => reloaded({ "network.json": JSON.stringify({ format }) })).toThrow(`has format ${format},`);
  });

  test("its weights do not fit its architecture", async () => {
    await expect(ask(reloaded({ "weights.bin": new Uint8Array(8) }), [1])).rejects.toThrow(/has 2 weights/);
  });

  test("the encoding has another shape", async () => {
    const encodings = { features: () => ({ ...toyEncodings.features(), shape: [3] }) };
    await expect(ask(trained, [1], encodings)).rejects.toThrow(/takes 2 inputs, and these data give 3/);
  });
});

import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { useBackend } from "../../dist/networks/backends/use.js";
import { MixtureLayout, mixtureLoss } from "../../dist/networks/heads/mixture-density.js";
import { attend, normalise } from "../../dist/networks/layers/attention.js";
import { affine, silu } from "../../dist/networks/layers/dense.js";
import { gruStep } from "../../dist/networks/layers/recurrent.js";
import { tf } from "../../dist/networks/tf.js";
import { randomStream } from "../../dist/stats/random.js";
import { relativeError } from "./support/networks.ts";

beforeAll(() => useBackend("wasm"));

const random = randomStream(1);
const normals = (...shape) =>
  tf.tensor(
    new Float32Array(tf.util.sizeFromShape(shape)).map(() => random.normal()),
    shape,
  );
const forAllSizes = (check) => {
  const size = fc.integer({ min: 1, max: 19 });
  fc.assert(
    fc.property(size, size, size, (...sizes) => tf.tidy(() => check(...sizes))),
    { seed: 1, numRuns: 25 },
  );
};

test("the matrix product matches tfjs's own, however its operands are transposed", () =>
  forAllSizes((rows, inner, columns) => {
    for (const [transposeA, transposeB] of [
      [false, false],
      [false, true],
      [true, false],
      [true, true],
    ]) {
      const a = transposeA ? normals(2, inner, rows) : normals(2, rows, inner);
      const b = transposeB ? normals(2, columns, inner) : normals(2, inner, columns);
      // With an extra leading axis on one side, the product falls to the stock kernel.
      const stock = tf.matMul(tf.expandDims(a), b, transposeA, transposeB);
      expect(relativeError(tf.matMul(a, b, transposeA, transposeB).dataSync(), stock.dataSync())).toBeLessThan(1e-5);
    }
  }));

describe("a fused kernel gives the values and gradients of its portable form", () => {
  const cases = {
    affine: (a, b, c) => [affine, { x: normals(2, a, b), matrix: normals(b, c), bias: normals(c) }],
    silu: (a, b, c) => [silu, { x: tf.mul(normals(a + 1, b), c) }],
    normalise: (a, b, c) => [normalise, { x: normals(a, b, c + 1) }],
    gruStep: (a, b) => [gruStep, { fromInput: normals(a, 3 * b), fromState: normals(a, 3 * b), state: normals(a, b) }],
    attend: (a, b, c) => [
      attend,
      { x: normals(2, a, 3 * b * (1 + (c % 3))) },
      { penalties: normals(2, a, 1) },
      { heads: 1 + (c % 3) },
    ],
    mixtureLoss(a, b, c) {
      const layout = new MixtureLayout(b, 1 + (c % 4));
      return [mixtureLoss, { described: normals(a, layout.size) }, { targets: normals(a, layout.dimensions) }, layout];
    },
  };

  test.each(Object.keys(cases))("%s", (name) =>
    forAllSizes((...sizes) => {
      const [operation, varied, constant, settings] = cases[name](...sizes);
      expect(tf.getKernel(operation.kernelName, "wasm")).toBeDefined();
      const inputs = { ...varied, ...constant };
      const dy = normals(...operation(inputs, settings).shape);
      const [fused, portable] = [operation, operation.portable].map((form) => {
        const { value, grads } = tf.engine().gradients(() => form(inputs, settings), Object.values(varied), dy);
        return [value, ...grads].map((tensor) => tensor.dataSync());
      });
      for (const [i, expected] of portable.entries()) expect(relativeError(fused[i], expected)).toBeLessThan(1e-3);
    }),
  );
});

test("the mixture's loss is the negative log density of a known Gaussian", () => {
  // Mean (1, −1) and U = [[2, 0.5], [0, 3]], at the point (1.5, 0): U·(0.5, 1) = (1.5, 3).
  const inputs = { described: tf.tensor([[0, 1, -1, Math.log(2), 0.5, Math.log(3)]]), targets: tf.tensor([[1.5, 0]]) };
  const expected = Math.log(2 * Math.PI) - Math.log(6) + (1.5 ** 2 + 3 ** 2) / 2;
  expect(mixtureLoss(inputs, new MixtureLayout(1, 2)).dataSync()[0]).toBeCloseTo(expected, 5);
});

test("a split gives the slices that tfjs would, along any axis", () =>
  forAllSizes((...sizes) => {
    const x = normals(...sizes);
    for (const [axis, size] of sizes.entries()) {
      const [first, rest] = tf.split(tf.concat([x, tf.neg(x), x], axis), [size, 2 * size], axis - 3);
      expect(first.arraySync()).toEqual(x.arraySync());
      expect(rest.arraySync()).toEqual(tf.concat([tf.neg(x), x], axis).arraySync());
    }
  }));

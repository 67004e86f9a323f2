import { emptyBatch } from "../../../dist/networks/examples.js";
import { randomStream } from "../../../dist/stats/random.js";

/** Small, and with sizes that are no multiple of the kernels' tiles. */
export const TINY_SUMMARIES = [
  { type: "mlp", width: 7, depth: 2 },
  { type: "transformer", blocks: 2, heads: 2, head_size: 3, size: 5 },
  { type: "gru", width: 5 },
  { type: "deep_set", width: 6, depth: 1 },
];

export const TINY_HEADS = [
  { type: "mixture", components: 3 },
  { type: "spline_flow", layers: 2, bins: 4, width: 6 },
  { type: "flow_matching", width: 6, depth: 2, steps: 3 },
  { type: "classifier" },
];

export function blueprintOf(summary, head, targets = 3, rows = 6) {
  return { summary, head, input: summary.type === "mlp" ? [5] : [rows, 3], targets };
}

/** Random examples. Sequences have from 1 to 5 real rows, the same however many rows of padding follow. */
export function randomBatch(blueprint, count = 5) {
  const random = randomStream(7);
  const batch = emptyBatch(blueprint, count);
  batch.targets = batch.targets.map(() => random.normal());
  if (blueprint.input.length === 1) return { ...batch, inputs: batch.inputs.map(() => random.normal()) };
  const [rows, channels] = blueprint.input;
  for (let example = 0; example < count; example++) {
    for (let row = 0; row <= example % 5; row++) {
      batch.inputs.set([1, random.normal(), random.normal()], (example * rows + row) * channels);
    }
  }
  return batch;
}

/** Gives a network weights far enough from its start that no layer is nearly the identity. */
export function jostle(network) {
  const random = randomStream(8);
  const weights = network.weights.initial(random).map((weight) => weight + 0.1 * random.normal());
  network.weights.assign(weights);
  return weights;
}

export async function lossAndGradient(network, batch) {
  const gradient = new Float32Array(network.weights.size);
  return { loss: await network.gradient(batch, randomStream(9), gradient), gradient };
}

/** The largest difference, as a share of the largest expected value. */
export function relativeError(actual, expected) {
  const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return largest(Array.from(expected, (value, i) => value - actual[i])) / Math.max(largest(expected), 1e-6);
}

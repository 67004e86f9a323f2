import type { Tensor } from "@tensorflow/tfjs-core";
import type { Random } from "../../stats/random.ts";
import type { Head } from "../parts.ts";
import { readBack, tf } from "../tf.ts";

/** So that memory does not grow with the number of draws. */
const DRAWS_AT_ONCE = 1000;

/** Draws by carrying noise through a flow. `carry` gets the summary once for each row of noise. */
export function drawThrough(dimensions: number, carry: (noise: Tensor, summaries: Tensor) => Tensor): Head["answer"] {
  return async (summary, draws, random) => {
    const points = new Float32Array(draws * dimensions);
    for (let first = 0; first < draws; first += DRAWS_AT_ONCE) {
      const count = Math.min(DRAWS_AT_ONCE, draws - first);
      const carried = await readBack(() => carry(noise(count, dimensions, random), tf.tile(summary, [count, 1])));
      points.set(carried, first * dimensions);
    }
    return points;
  };
}

/** Standard normal values from our own stream, so that they are the same on every back end. */
export function noise(rows: number, columns: number, random: Random): Tensor {
  const values = new Float32Array(rows * columns).map(() => random.normal());
  return tf.tensor(values, [rows, columns]);
}

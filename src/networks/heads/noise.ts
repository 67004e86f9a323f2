import type { Tensor } from "@tensorflow/tfjs-core";
import type { Random } from "../../stats/random.ts";
import { tf } from "../tf.ts";

/** Standard normal values from our own stream, so that they are the same on every back end. */
export function noise(rows: number, columns: number, random: Random): Tensor {
  return tf.tensor(
    new Float32Array(rows * columns).map(() => random.normal()),
    [rows, columns],
  );
}

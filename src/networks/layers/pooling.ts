import type { Tensor } from "@tensorflow/tfjs-core";
import { tf } from "../tf.ts";

/** `[batch, rows, 1]`: how many trials each row stands for, which is 0 on padding. */
export function presence(sequences: Tensor): Tensor {
  return tf.slice(sequences, [0, 0, 0], [-1, -1, 1]);
}

/** All the other channels. */
export function content(sequences: Tensor): Tensor {
  return tf.slice(sequences, [0, 0, 1]);
}

/** The mean over trials, and then one more number for how many there are, which a mean forgets. */
export function pool(rows: Tensor, present: Tensor): Tensor {
  const count = tf.maximum(tf.sum(present, 1), 1);
  const total = tf.reshape(tf.matMul(present, rows, true, false), [rows.shape[0], -1]);
  return tf.concat([tf.div(total, count), tf.sub(tf.mul(tf.log(count), 0.5), 2)], 1);
}

import type { Tensor } from "@tensorflow/tfjs-core";
import { fusable } from "../fusable.ts";
import type { Layer } from "../parts.ts";
import { tf } from "../tf.ts";
import type { Weights } from "../weights.ts";
import { chain, dense } from "./dense.ts";

export const MEAN_SQUARE_FLOOR = 1e-5;

/** Self-attention and then a small network on each row, each added to its input. Padding is never attended to. */
export function attentionBlock(
  weights: Weights,
  heads: number,
  size: number,
): (rows: Tensor, present: Tensor) => Tensor {
  const width = heads * size;
  const project = chain([normalised, dense(weights, width, 3 * width)]);
  const merge = dense(weights, width, width, { gain: 0.3 });
  const eachRow = chain([
    normalised,
    dense(weights, width, 2 * width, { activated: true }),
    dense(weights, 2 * width, width, { gain: 0.3 }),
  ]);
  return (rows, present) => {
    const penalties = tf.mul(tf.sub(tf.step(present), 1), 1e9);
    const attended = tf.add(rows, merge(attend({ x: project(rows), penalties }, { heads })));
    return tf.add(attended, eachRow(attended));
  };
}

export const normalised: Layer = (x) => normalise({ x });

/** Scales the last axis to a mean square of 1. An affine layer always follows, so it needs no weights of its own. */
export const normalise = fusable("RulepfNormalise", ({ x }: { x: Tensor }) =>
  tf.mul(x, tf.rsqrt(tf.add(tf.mean(tf.square(x), -1, true), MEAN_SQUARE_FLOOR))),
);

/** Each row of `x` holds its queries, keys and values. `penalties`, one for each row, are added to its keys' scores. */
export const attend = fusable(
  "RulepfAttend",
  ({ x, penalties }: Record<"x" | "penalties", Tensor>, { heads }: { heads: number }) => {
    const [count, rows, triple] = x.shape;
    const size = triple / 3 / heads;
    const byHead = (part: Tensor): Tensor => tf.transpose(tf.reshape(part, [count, rows, heads, size]), [0, 2, 1, 3]);
    const [queries, keys, values] = tf.split(x, 3, 2).map(byHead);
    const scores = tf.add(tf.matMul(queries, keys, false, true), tf.reshape(penalties, [count, 1, 1, rows]));
    const mixed = tf.matMul(tf.softmax(tf.mul(scores, size ** -0.5)), values);
    return tf.reshape(tf.transpose(mixed, [0, 2, 1, 3]), [count, rows, heads * size]);
  },
);

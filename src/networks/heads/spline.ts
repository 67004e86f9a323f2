import type { Tensor } from "@tensorflow/tfjs-core";
import { times } from "../../common/lists.ts";
import { tf } from "../tf.ts";

// Monotone rational-quadratic splines (Durkan, Bekasov, Murray and Papamakarios, 2019). Values are one column, and
// each has a row that describes its spline: the bins' widths and heights, and the slopes at the inner knots.

/** Outside ±BOUND a spline is the identity. */
const BOUND = 5;
const LEAST = 1e-3;

export function splineSize(bins: number): number {
  return 3 * bins - 1;
}

export function applySpline(x: Tensor, described: Tensor): { y: Tensor; logSlope: Tensor } {
  const inside = tf.clipByValue(x, -BOUND, BOUND);
  const { left, width, bottom, height, mean, first, bend } = binAt(inside, described, "x");
  const along = tf.div(tf.sub(inside, left), width);
  const rest = tf.sub(1, along);
  const middle = tf.mul(along, rest);
  const denominator = tf.add(mean, tf.mul(bend, middle));
  const risen = tf.div(tf.add(tf.mul(mean, tf.square(along)), tf.mul(first, middle)), denominator);
  // The paper's last·ξ² + 2·mean·ξ(1 − ξ) + first·(1 − ξ)², with `last` written in terms of `bend`.
  const blend = tf.addN([tf.mul(bend, tf.square(along)), tf.mul(tf.sub(mean, first), tf.mul(along, 2)), first]);
  return {
    y: tf.addN([bottom, tf.mul(height, risen), tf.sub(x, inside)]),
    logSlope: tf.log(tf.mul(tf.square(tf.div(mean, denominator)), blend)),
  };
}

export function invertSpline(y: Tensor, described: Tensor): Tensor {
  const inside = tf.clipByValue(y, -BOUND, BOUND);
  const { left, width, bottom, height, mean, first, bend } = binAt(inside, described, "y");
  const risen = tf.div(tf.sub(inside, bottom), height);
  // ξ solves a·ξ² + b·ξ = c, with a + b = mean.
  const b = tf.sub(first, tf.mul(risen, bend));
  const c = tf.mul(mean, risen);
  const root = tf.sqrt(tf.relu(tf.add(tf.square(b), tf.mul(tf.mul(tf.sub(mean, b), c), 4))));
  return tf.addN([left, tf.mul(width, tf.div(tf.mul(c, 2), tf.add(b, root))), tf.sub(y, inside)]);
}

/** `mean` is a bin's mean slope, `first` the slope at its left end, and `bend` is first + last − 2·mean. */
type Bin = Record<"left" | "width" | "bottom" | "height" | "mean" | "first" | "bend", Tensor>;

/** Picks each value's bin with masks, since `gather` has no gradient on every back end. */
function binAt(values: Tensor, described: Tensor, axis: "x" | "y"): Bin {
  const [count, size] = described.shape;
  const bins = (size + 1) / 3;
  const [forWidths, forHeights, forSlopes] = tf.split(described, [bins, bins, bins - 1], 1);
  const [widths, heights] = [forWidths, forHeights].map((logits) =>
    tf.add(tf.mul(tf.softmax(logits), 2 * BOUND - bins * LEAST), LEAST),
  );
  const [ones, zeros] = [tf.ones([count, 1]), tf.zeros([count, 1])];
  const slopes = tf.add(tf.softplus(tf.add(forSlopes, Math.log(Math.expm1(1 - LEAST)))), LEAST);

  const runningSums = tf.tensor(times(bins, (bin) => times(bins - 1, (knot) => +(bin <= knot))));
  const passed = tf.step(tf.sub(tf.add(values, BOUND), tf.matMul(axis === "x" ? widths : heights, runningSums)));
  const before = tf.concat([passed, zeros], 1);
  const here = tf.sub(tf.concat([ones, passed], 1), before);
  const pick = (mask: Tensor, perBin: Tensor): Tensor => tf.sum(tf.mul(mask, perBin), 1, true);

  const [width, height] = [pick(here, widths), pick(here, heights)];
  const [first, last] = [pick(here, tf.concat([ones, slopes], 1)), pick(here, tf.concat([slopes, ones], 1))];
  const mean = tf.div(height, width);
  const [left, bottom] = [tf.sub(pick(before, widths), BOUND), tf.sub(pick(before, heights), BOUND)];
  return { left, width, bottom, height, mean, first, bend: tf.sub(tf.add(first, last), tf.mul(mean, 2)) };
}

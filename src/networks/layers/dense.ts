import type { Tensor } from "@tensorflow/tfjs-core";
import { times } from "../../common/lists.ts";
import type { Layer } from "../parts.ts";
import { tf } from "../tf.ts";
import type { Weights } from "../weights.ts";

export interface DenseOptions {
  /** Whether SiLU, x·sigmoid(x), follows. */
  activated?: boolean;
  /** Scales the starting weights. */
  gain?: number;
  startingBias?(output: number): number;
}

/** An affine map of the last axis. */
export function dense(weights: Weights, inputs: number, outputs: number, options: DenseOptions = {}): Layer {
  const { activated = false, gain = 1, startingBias = () => 0 } = options;
  const matrix = weights.add([inputs, outputs], (random) => (gain * random.normal()) / Math.sqrt(inputs));
  const bias = weights.add([outputs], (_, output) => startingBias(output));
  return (input) => affine(input, matrix, bias, activated);
}

/** `depth` activated layers of one width. */
export function denseStack(weights: Weights, inputs: number, width: number, depth: number): Layer {
  return chain(times(depth, (layer) => dense(weights, layer ? width : inputs, width, { activated: true })));
}

export function chain(layers: Layer[]): Layer {
  return (input) => layers.reduce((value, layer) => layer(value), input);
}

function affine(input: Tensor, matrix: Tensor, bias: Tensor, activated: boolean): Tensor {
  const [inputs, outputs] = matrix.shape;
  const sums = tf.add(tf.matMul(tf.reshape(input, [-1, inputs]), matrix), bias);
  return tf.reshape(activated ? tf.mul(sums, tf.sigmoid(sums)) : sums, [...input.shape.slice(0, -1), outputs]);
}

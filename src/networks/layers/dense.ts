import type { Tensor } from "@tensorflow/tfjs-core";
import { times } from "../../common/lists.ts";
import { fusable } from "../fusable.ts";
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
  const { activated = false, gain = activated ? Math.SQRT2 : 1, startingBias = () => 0 } = options;
  const matrix = weights.add([inputs, outputs], (random) => (gain * random.normal()) / Math.sqrt(inputs));
  const bias = weights.add([outputs], (_, output) => startingBias(output));
  return (x) => (activated ? silu({ x: affine({ x, matrix, bias }) }) : affine({ x, matrix, bias }));
}

/** `depth` activated layers of one width. */
export function denseStack(weights: Weights, inputs: number, width: number, depth: number): Layer {
  return chain(times(depth, (layer) => dense(weights, layer ? width : inputs, width, { activated: true })));
}

export function chain(layers: Layer[]): Layer {
  return (input) => layers.reduce((value, layer) => layer(value), input);
}

export const affine = fusable("RulepfAffine", ({ x, matrix, bias }: Record<"x" | "matrix" | "bias", Tensor>) => {
  const [inputs, outputs] = matrix.shape;
  return tf.reshape(tf.add(tf.matMul(tf.reshape(x, [-1, inputs]), matrix), bias), [...x.shape.slice(0, -1), outputs]);
});

export const silu = fusable("RulepfSilu", ({ x }: { x: Tensor }) => tf.mul(x, tf.sigmoid(x)));

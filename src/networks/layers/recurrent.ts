import type { Tensor } from "@tensorflow/tfjs-core";
import { fusable } from "../fusable.ts";
import { tf } from "../tf.ts";

/**
 * One step of a gated recurrent unit. `fromInput` and `fromState` each hold three parts: for the reset gate, for the
 * update gate and for the candidate state.
 */
export const gruStep = fusable(
  "RulepfGruStep",
  ({ fromInput, fromState, state }: Record<"fromInput" | "fromState" | "state", Tensor>) => {
    const [input, own] = [tf.split(fromInput, 3, 1), tf.split(fromState, 3, 1)];
    const [reset, update] = [0, 1].map((gate) => tf.sigmoid(tf.add(input[gate], own[gate])));
    const candidate = tf.tanh(tf.add(input[2], tf.mul(reset, own[2])));
    return tf.add(state, tf.mul(update, tf.sub(candidate, state)));
  },
);

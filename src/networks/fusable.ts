import type { NamedAttrMap, Tensor } from "@tensorflow/tfjs-core";
import { tf } from "./tf.ts";

/** An operation written in tfjs's own, which a back end may replace by one kernel of the same name. */
export interface Fusable<Inputs, Sizes> {
  (inputs: Inputs, sizes: Sizes): Tensor;
  kernelName: string;
  portable(inputs: Inputs, sizes: Sizes): Tensor;
}

export function fusable<Inputs extends Record<string, Tensor>, Sizes = void>(
  kernelName: string,
  portable: (inputs: Inputs, sizes: Sizes) => Tensor,
): Fusable<Inputs, Sizes> {
  const run = (inputs: Inputs, sizes: Sizes): Tensor =>
    tf.getKernel(kernelName, tf.getBackend())
      ? tf.engine().runKernel<Tensor>(kernelName, inputs, sizes as NamedAttrMap)
      : portable(inputs, sizes);
  return Object.assign(run, { kernelName, portable });
}

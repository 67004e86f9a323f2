import type { Tensor } from "@tensorflow/tfjs-core";
import type { Fusable } from "../../fusable.ts";
import { tf } from "../../tf.ts";

interface Fused<Inputs, Sizes> {
  /** The operation's inputs. */
  inputs: (keyof Inputs & string)[];
  forward(inputs: Inputs, sizes: Sizes): Tensor;
  /** For each input that can depend on weights, how to find its gradient, should that be needed. */
  backward(dy: Tensor, inputs: Inputs, sizes: Sizes): { [Name in keyof Inputs]?: () => Tensor };
}

/** Makes an operation one kernel on the wasm back end. */
export function fuse<Inputs extends Record<string, Tensor>, Sizes>(
  { kernelName }: Fusable<Inputs, Sizes>,
  { inputs: names, forward, backward }: Fused<Inputs, Sizes>,
): void {
  tf.registerKernel({
    kernelName,
    backendName: "wasm",
    kernelFunc: ({ inputs, attrs }) => forward(inputs as Inputs, attrs as Sizes),
  });
  tf.registerGradient({
    kernelName,
    inputsToSave: names,
    gradFunc(dy, saved, attrs) {
      const inputs = Object.fromEntries(names.map((name, index) => [name, saved[index]])) as Inputs;
      return backward(dy as Tensor, inputs, attrs as Sizes) as Record<string, () => Tensor>;
    },
  });
}

/** Replaces one of tfjs's own wasm kernels, which still takes the calls that `compute` declines. */
export function replaceKernel<Inputs, Attributes>(
  kernelName: string,
  compute: (inputs: Inputs, attributes: Attributes) => Tensor | Tensor[] | undefined,
): void {
  const stock = tf.getKernel(kernelName, "wasm");
  tf.unregisterKernel(kernelName, "wasm");
  tf.registerKernel({
    ...stock,
    kernelFunc: (call) => compute(call.inputs as Inputs, call.attrs as Attributes) ?? stock.kernelFunc(call),
  });
}

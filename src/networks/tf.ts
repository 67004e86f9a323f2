import { createRequire } from "node:module";
import type * as Core from "@tensorflow/tfjs-core";

/** tfjs, once a back end is in use. Until then a network's declaration can be read without loading it. */
export let tf: typeof Core;

/** `require` loads these bundles several times faster than `import`, which first scans them for their exports. */
export const requirePackage = createRequire(import.meta.url);

export function loadTensors(): void {
  tf = requirePackage("@tensorflow/tfjs-core");
  // Silences notices that are meant for developers.
  tf.enableProdMode();
  // Under Node, tfjs-core comes without the gradients of its operations. This package registers them.
  requirePackage("@tensorflow/tfjs-layers");
}

/** The values of a computation, whose tensors are all freed. */
export async function readBack(compute: () => Core.Tensor): Promise<Float32Array> {
  const result = tf.tidy(compute);
  const values = await result.data<"float32">();
  result.dispose();
  return values;
}

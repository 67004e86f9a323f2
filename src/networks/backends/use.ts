import { once } from "../../common/lists.ts";
import { loadTensors, requirePackage, tf } from "../tf.ts";

const startWasm = once(async () => {
  loadTensors();
  requirePackage("@tensorflow/tfjs-backend-wasm");
  await tf.setBackend("wasm");
});

/** Makes this thread's tensors live on the back end that was asked for. */
export async function useBackend(name: string): Promise<void> {
  if (name !== "wasm" && name !== "auto") throw new Error(`The ${name} back end is not available.`);
  await startWasm();
}

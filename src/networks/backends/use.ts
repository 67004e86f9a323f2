import { once } from "../../common/lists.ts";
import { loadTensors } from "../tf.ts";
import { wasm } from "./wasm/wasm.ts";

const startWasm = once(async () => {
  loadTensors();

  await wasm.start();
});

/** Makes this thread's tensors live on the back end that was asked for. */
export async function useBackend(name: string): Promise<void> {
  if (name !== "wasm" && name !== "auto") throw new Error(`The ${name} back end is not available.`);
  await startWasm();
}

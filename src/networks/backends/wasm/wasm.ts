import type { BackendWasm } from "@tensorflow/tfjs-backend-wasm";
import { requirePackage, tf } from "../../tf.ts";
import type { Backend } from "../backend.ts";
import { Heap } from "./heap.ts";
import { fuseLayers } from "./layers.ts";
import { fuseMixture } from "./mixture.ts";
import { fuseProducts } from "./products.ts";
import { replaceSplit } from "./split.ts";

export const wasm: Backend = {
  name: "wasm",
  packages: [],
  async start() {
    requirePackage("@tensorflow/tfjs-backend-wasm");
    await tf.setBackend("wasm");
    const heap = new Heap(tf.backend() as BackendWasm);
    for (const install of [fuseProducts, fuseLayers, fuseMixture, replaceSplit]) install(heap);
    return { name: "CPU", isGpu: false };
  },
};

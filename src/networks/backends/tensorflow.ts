import util from "node:util";
import { requirePackage, tf } from "../tf.ts";
import type { Backend } from "./backend.ts";

export const tensorflow: Backend = {
  name: "tensorflow",
  packages: ["@tensorflow/tfjs-node-gpu"],
  environment: {
    // Our own threads already fill the cores.
    TF_NUM_INTRAOP_THREADS: "1",
    TF_CPP_MIN_LOG_LEVEL: "3",
    TF_FORCE_GPU_ALLOW_GROWTH: "true",
  },
  async start() {
    // The package calls these two, which Node 23 removed.
    Object.assign(util, {
      isArray: Array.isArray,
      isNullOrUndefined: (value: unknown) => value === null || value === undefined,
    });
    requirePackage("@tensorflow/tfjs-node-gpu");
    await tf.setBackend("tensorflow");
    const { isUsingGpuDevice } = tf.backend() as { isUsingGpuDevice?: boolean };
    return isUsingGpuDevice ? { name: "CUDA GPU", isGpu: true } : { name: "CPU", isGpu: false };
  },
};

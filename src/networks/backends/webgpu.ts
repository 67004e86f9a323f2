import { pathToFileURL } from "node:url";
import { requirePackage, tf } from "../tf.ts";
import type { Backend } from "./backend.ts";

interface Dawn {
  globals: object;
  create(flags: string[]): { requestAdapter(options: object): Promise<{ info: AdapterInfo } | null> };
}

interface AdapterInfo {
  device: string;
  description: string;
  isFallbackAdapter?: boolean;
}

const SOFTWARE = /llvmpipe|lavapipe|swiftshader|basic.render/i;

export const webgpu: Backend = {
  name: "webgpu",
  packages: ["webgpu", "@tensorflow/tfjs-backend-webgpu"],
  async start() {
    const dawn: Dawn = await import(pathToFileURL(requirePackage.resolve("webgpu")).href);
    const gpu = dawn.create([]);
    const adapter = await gpu.requestAdapter({ powerPreference: "high-performance" });
    if (!adapter) throw new Error("no graphics card with a Vulkan, Metal or Direct3D 12 driver was found");
    // The back end looks for a browser's globals as it loads. Node has a `navigator` from version 21 on.
    Object.assign(globalThis, dawn.globals, !globalThis.navigator && { navigator: { userAgent: "Node.js" } });
    Object.assign(globalThis.navigator, { gpu });
    requirePackage("@tensorflow/tfjs-backend-webgpu");
    await tf.setBackend("webgpu");
    const { device, description, isFallbackAdapter } = adapter.info;
    const isGpu = !isFallbackAdapter && !SOFTWARE.test(`${device} ${description}`);
    return { name: isGpu ? device : "a software adapter", isGpu };
  },
};

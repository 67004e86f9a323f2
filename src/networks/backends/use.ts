import { loadTensors, tf } from "../tf.ts";
import type { Device } from "./backend.ts";
import { backendNamed } from "./list.ts";

const started = new Map<string, Promise<Device>>();

/** Makes this thread's tensors live on a back end. */
export async function useBackend(asked: string): Promise<Device> {
  const { name, start } = backendNamed(asked);
  loadTensors();
  const starting = started.get(name) ?? start();
  started.set(name, starting);
  const device = await starting;
  if (tf.getBackend() !== name && !(await tf.setBackend(name))) throw new Error(`The ${name} back end did not start.`);
  return device;
}

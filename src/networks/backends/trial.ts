// A program of its own: a native library that meets the wrong driver can crash or hang the process that loads it.
import { messageOf } from "../../common/errors.ts";
import { randomStream } from "../../stats/random.ts";
import { emptyBatch } from "../examples.ts";
import { type Blueprint, withNetwork } from "../network.ts";
import type { Device } from "./backend.ts";
import { useBackend } from "./use.ts";

export type Trial = { device: Device; speeds?: Record<string, number> } | { fault: string };

const head = { type: "mixture", components: 10 };
const NETWORKS: Record<string, { blueprint: Blueprint; count: number }> = {
  mlp: { blueprint: { summary: { type: "mlp", width: 64, depth: 3 }, head, input: [128], targets: 3 }, count: 512 },
  transformer: {
    blueprint: {
      summary: { type: "transformer", blocks: 3, heads: 4, head_size: 16, size: 9 },
      head,
      input: [64, 8],
      targets: 3,
    },
    count: 32,
  },
};
const TIMED_MS = 400;

const [backend, mode] = process.argv.slice(2);
const trial = await runTrial().catch((error: unknown): Trial => ({ fault: messageOf(error).split("\n")[0].trim() }));
// Dawn would keep the process alive.
process.send?.(trial, () => process.exit());

async function runTrial(): Promise<Trial> {
  const device = await useBackend(backend);
  const [found, expected] = [await exercise("mlp", backend, 0), await exercise("mlp", "wasm", 0)];
  const agrees = expected.gradient.every(
    (slope, i) => Math.abs(slope - found.gradient[i]) < 0.01 * (1 + Math.abs(slope)),
  );
  if (!agrees) return { fault: "it gave a wrong answer in a test computation" };
  if (mode !== "timed") return { device };
  const speeds: Record<string, number> = {};
  for (const name of Object.keys(NETWORKS)) speeds[name] = (await exercise(name, backend, TIMED_MS)).perSecond;
  return { device, speeds };
}

/** Finds one gradient, and then repeats that for at least `ms` to count data sets a second. */
function exercise(name: string, on: string, ms: number): Promise<{ gradient: Float32Array; perSecond: number }> {
  const { blueprint, count } = NETWORKS[name];
  return withNetwork(blueprint, on, async (network) => {
    const random = randomStream(0);
    const batch = emptyBatch(blueprint, count);
    for (const values of [batch.inputs, batch.targets]) values.set(values.map(() => random.uniform()));
    const gradient = new Float32Array(network.weights.size);
    network.weights.assign(network.weights.initial(random));
    await network.gradient(batch, random, gradient);
    const began = performance.now();
    let done = 0;
    for (; performance.now() - began < ms; done += count) await network.gradient(batch, random, gradient);
    return { gradient, perSecond: (1000 * done) / (performance.now() - began) };
  });
}

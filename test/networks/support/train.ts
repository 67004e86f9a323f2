import { findRoutine } from "../../../dist/engine/job.js";
import { Task } from "../../../dist/engine/task.js";
import { Workers } from "../../../dist/engine/workers.js";
import { trainToy } from "./toy.mjs";

export const SMALL = {
  mlp: { type: "mlp", width: 16, depth: 2 },
  transformer: { type: "transformer", blocks: 1, heads: 1, head_size: 8, size: 4 },
  gru: { type: "gru", width: 8 },
  deep_set: { type: "deep_set", width: 16, depth: 1 },
};
const MIXTURE = { type: "mixture", components: 4 };

export function toyTask({ summary = SMALL.mlp, head = MIXTURE, problem = {}, ...training } = {}) {
  const settings = { mode: "online", optimizer: "soap", epochs: 100, patience: 15, ...training };
  return trainToy("Train", { seed: 1, ...problem }, { summary, head, training: settings, budget: 4000 });
}

/** Runs a task, and those it needs, on the calling thread. */
export async function runHere(task, overrides = {}) {
  const work = { backend: "wasm", checkpoint: { load() {}, save() {} }, progress() {}, ...overrides };
  const offload = async ({ module, name }, input) => (await findRoutine(module, name)).run(input, work);
  const map = (routine, inputs) => Promise.all(inputs.map((input) => offload(routine, input)));
  const { examples } = task.input;
  const input = examples instanceof Task ? { ...task.input, examples: await runHere(examples) } : task.input;
  return task.job.run(input, { ...work, threads: 1, offload, map });
}

export async function runOnThreads(task, threads, checkpointFile?) {
  const workers = new Workers({ threads, backend: "wasm" });
  try {
    return await task.job.run(
      task.input,
      workers.context(() => {}, checkpointFile),
    );
  } finally {
    await workers.close();
  }
}

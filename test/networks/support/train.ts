import { findRoutine } from "../../../dist/engine/job.js";
import { Task } from "../../../dist/engine/task.js";
import { Workers } from "../../../dist/engine/workers.js";
import { trainToy } from "./toy.mjs";

export const SMALL = {
  mlp: { type: "mlp", width: 32, depth: 2 },
  deep_set: { type: "deep_set", width: 16, depth: 1 },
  mixture: { type: "mixture", components: 4 },
  classifier: { type: "classifier" },
};

export function toyTask({ summary = SMALL.mlp, head = SMALL.mixture, problem = {}, ...training } = {}) {
  const settings = { mode: "online", epochs: 100, patience: 15, ...training };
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

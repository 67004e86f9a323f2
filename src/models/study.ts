import { LRUCache } from "lru-cache";
import { digest, rememberedDigest } from "../common/digest.ts";
import { notInThisVersion } from "../common/errors.ts";
import type { Experiment } from "../experiment/experiment.ts";
import { MODELS } from "./list.ts";
import type { Model, ModelDefinition, Setup } from "./model.ts";
import { JointPrior } from "./prior.ts";

/** A `Setup` brought to life. */
export interface Study {
  model: Model;
  experiment: Experiment;
  prior: JointPrior;
}

const recent = new LRUCache<string, Promise<Study>>({ max: 8 });

/** Remembers the last few, since a worker is handed the same setup with every chunk of work. */
export function openStudy(settings: Setup): Promise<Study> {
  const setup = setupOf(settings);
  const key = digest({ ...setup, designs: setup.designs && rememberedDigest(setup.designs) });
  const study = recent.get(key) ?? createStudy(setup);
  recent.set(key, study);

  return study;
}

/** Leaves out whatever else the value holds, so that it stays out of cache keys, and adds the model's own tasks. */
export function setupOf({ seed, model, priors, task, scenario, designs }: Setup): Setup {
  const setup = { seed, model, priors, task, scenario, designs };
  return { ...setup, model: { ...model, ...modelDefinition(model.type).provide?.(setup) } };
}

export function modelDefinition(type: string): ModelDefinition {
  return MODELS.find((model) => model.type === type) ?? notInThisVersion(`model of type "${type}"`);
}

export async function createModel(setup: Setup): Promise<Omit<Study, "prior">> {
  const definition = modelDefinition(setup.model.type);
  const experiment = definition.paradigm.create(setup);
  return { experiment, model: await definition.create(setup.model, experiment) };
}

async function createStudy(setup: Setup): Promise<Study> {
  const { model, experiment } = await createModel(setup);
  return { model, experiment, prior: new JointPrior(model.parameters, setup.priors) };
}

import type { Problem } from "../../common/errors.ts";
import { inlineLookup } from "../../data/trials/features.ts";
import { createModel, modelDefinition } from "../../models/study.ts";
import { LocatedSpec } from "../located.ts";
import { nodeAt, type SpecNode, without } from "../read/tree.ts";
import { type Validated, validate } from "../validate.ts";
import { resolvePriors } from "./priors.ts";

/** One model's spec with its model, task and priors resolved, before any data are read. */
export interface Draft extends Validated {
  located: LocatedSpec;
}

/** Adds what is wrong to `problems`, and goes on for as long as the rest can be judged. */
export async function draftSpec(tree: SpecNode, problems: Problem[]): Promise<Draft | undefined> {
  const hasFile = nodeAt(tree, ["data", "file"]) !== undefined;
  const located = new LocatedSpec(hasFile ? without(tree, ["data", "simulate"]) : tree, problems);
  const validated = validate(located);
  if (!validated) return undefined;

  const { spec } = validated;
  const definition = modelDefinition(spec.model.type);
  spec.task.order ??= hasFile ? "observed" : "shuffled";
  spec.inference.method ??= definition.defaultMethod(spec.model);
  if (spec.task.order === "observed" && !hasFile) {
    located.problem(["task", "order"], "observed takes the designs from participants, so it needs data.file.");
  }
  if (spec.data && !hasFile && !located.written(["data", "simulate"])) {
    located.badKey(["data"], "this needs a file of participants (data.file), or simulated ones (data.simulate).");
  }

  const steps = [
    () => definition.load?.(spec, located),
    () => definition.paradigm.resolve(spec, located),
    () => definition.resolve?.(spec, located),
    () => {
      if (spec.data?.lookup && Array.isArray(spec.task.features))
        spec.data.lookup = inlineLookup(spec.data, spec.task.features);
    },
    async () => {
      // Parameters do not depend on the designs, which are not known yet.
      const { model } = await createModel({ ...spec, task: { ...spec.task, order: "shuffled" } });
      spec.priors = resolvePriors(spec.priors, model.parameters, located);
    },
  ];
  for (const step of steps) {
    const before = problems.length;
    try {
      await step();
    } catch (error) {
      located.adopt(error);
    }
    if (problems.length > before) return undefined;
  }
  return { ...validated, located };
}

import { basename } from "node:path";
import { type Static, Type } from "@sinclair/typebox";
import { InputError } from "../../common/errors.ts";
import { filePath, type SpecContext, section } from "../../common/schema.ts";
import { readTextFile } from "../../common/text-file.ts";
import { categorization } from "../../experiment/categorization/paradigm.ts";
import type { DataSet } from "../../experiment/data-set.ts";
import { TREES } from "../../experiment/trees/paradigm.ts";
import { RECOGNITION } from "../../experiment/trees/trees.ts";
import type { LearnerSource } from "../learner.ts";
import type { Model, ModelDefinition, Setup } from "../model.ts";
import { checkDeclaration, completeParameter } from "./declaration.ts";
import { evaluate } from "./evaluate.ts";
import { Guard } from "./guard.ts";
import { checkTrials, countChecker, sessionOf } from "./simulators.ts";

const FILE_LIMIT = { maxBytes: 2 ** 18 };

const KEYS = {
  file: Type.Optional(filePath("The .ts or .js file. Start from a copy of templates/gcm.ts.")),
  name: Type.String({ description: "What error messages call the code: the file's name.", default: "model.ts" }),
  source: Type.Optional(
    Type.String({ description: "The code itself. A run folder's spec holds this in place of file." }),
  ),
};

const SETTINGS = section("A categorization model of your own, in one file.", KEYS);

type Settings = Static<typeof SETTINGS>;

export const categorizationModule: ModelDefinition<Settings> = {
  type: "module",
  settings: SETTINGS,
  paradigm: categorization,
  defaultMethod: () => "npe",
  load: inlineSource,
  create: (settings) => createModel(settings, checkTrials),
};

export const countModule: ModelDefinition<Settings> = {
  type: "count_module",
  settings: section("A model of your own for counts, such as hits and false alarms, in one file.", KEYS),
  paradigm: TREES,
  defaultMethod: () => "npe",
  load(spec, context) {
    inlineSource(spec, context);
    spec.task.trees ??= RECOGNITION;
    if (spec.task.people !== undefined) context.problem(["task", "people"], "a count_module describes one person.");
  },
  async create(settings, experiment) {
    const model = await createModel(settings, countChecker(experiment));
    if (!model.learner) return model;
    throw new InputError({
      message: "a count_module takes no learner, since counts have no order.",
      place: { file: settings.name },
    });
  },
};

/** Puts the code in the spec, and so in every cache key and in the run folder. */
function inlineSource({ model }: Setup<Settings>, context: SpecContext): void {
  if (model.file) Object.assign(model, { name: basename(model.file), source: readTextFile(model.file, FILE_LIMIT) });
  delete model.file;
  if (model.source === undefined)
    context.problem(["model", "file"], "this key is needed: the .ts or .js file of your model.");
  const lines = model.source?.split("\n") ?? [];
  const line = lines.findIndex((text) => /\bMath\.random\(/.test(text.replace(/\/\/.*|^\s*\/?\*.*/, "")));
  if (line < 0) return;
  const message =
    "Math.random() cannot be seeded, so no result could be repeated. Use the `random` argument: random.uniform().";
  throw new InputError({ message, place: { file: model.name, line: line + 1, excerpt: lines[line] } });
}

async function createModel<Design, Data extends DataSet>(
  { name, source = "" }: Settings,
  check: (data: Data, design: Design) => void,
): Promise<Model> {
  const declared = await evaluate({ name, source });
  checkDeclaration<Design, Data>(declared, name);
  const guard = new Guard(name);
  const parameters = declared.parameters.map(completeParameter);
  const names = parameters.map((parameter) => parameter.name);
  const learner = declared.learner && guard.learner(declared.learner);
  const simulate = declared.simulate && guard.simulator(declared.simulate.bind(declared), check);
  return {
    parameters,
    learner,
    simulate: simulate ?? sessionOf(learner as LearnerSource),
    likelihood: declared.likelihood && guard.likelihood(declared.likelihood.bind(declared), names),
    features: declared.features && guard.features(declared.features.bind(declared)),
    notes: declared.notes,
  };
}

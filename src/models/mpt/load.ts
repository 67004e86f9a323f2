import { canonicalJson } from "../../common/digest.ts";
import { InputError, TextError } from "../../common/errors.ts";
import type { SpecContext } from "../../common/schema.ts";
import { readTextFile } from "../../common/text-file.ts";
import { listOf } from "../../common/words.ts";
import { isPerTree, type TreeTask } from "../../experiment/trees/task.ts";
import type { Setup } from "../model.ts";
import { type Branch, parametersOf, parseEqn, printEqn } from "./eqn.ts";
import { checkTrees, Forest, withStandardNames } from "./forest.ts";
import { Restrictions } from "./restrictions.ts";
import { type MptSettings, NAMED_MODELS } from "./settings.ts";

const FILE_LIMIT = { maxBytes: 2 ** 18 };
const GROUP_SIZE = 50;

/** Checks the equations, puts a file's in the spec, and tells the task what the trees are. */
export function loadTrees(spec: Setup<MptSettings>, context: SpecContext): void {
  const { model } = spec;
  const sources = (["name", "file", "equations"] as const).filter((key) => model[key] !== undefined);
  if (sources.length > 1) {
    context.problem(["model", sources[1]], `a model has one set of trees, but this one has ${listOf(sources)}.`);
    return;
  }
  if (sources.length === 0) model.name = "2HT";

  const written = context.attempt(["model", ...sources], () => readBranches(model));
  if (!written) return;
  const restrictions = new Restrictions(written);
  for (const [index, restriction] of model.restrictions.entries()) {
    context.attempt(["model", "restrictions", index], () => restrictions.add(restriction));
  }
  if (parametersOf(restrictions.restricted()).length === 0) {
    context.problem(["model", "restrictions"], "the model has no parameter left to estimate.");
  }
  if (!model.name) model.equations = printEqn(written);
  delete model.file;
  completeTask(spec.task as Partial<TreeTask>, written, model, context);
}

/** The trees of a model that has been loaded. */
export function forestOf(model: MptSettings): Forest {
  const restrictions = new Restrictions(withStandardNames(parseEqn(equationsOf(model))));
  for (const restriction of model.restrictions) restrictions.add(restriction);
  return new Forest(restrictions.restricted());
}

function equationsOf({ name = "2HT", equations }: MptSettings): string {
  return equations ?? NAMED_MODELS[name];
}

function readBranches(model: MptSettings): Branch[] {
  const { file } = model;
  const text = file ? readTextFile(file, FILE_LIMIT) : equationsOf(model);
  try {
    const branches = parseEqn(text);
    checkTrees(branches);
    return branches;
  } catch (error) {
    if (!file || !(error instanceof TextError)) throw error;
    const before = text.slice(0, error.offset).split("\n");
    const excerpt = text.split("\n")[before.length - 1].replaceAll("\t", " ");
    const place = { file, line: before.length, column: before[before.length - 1].length + 1, excerpt };
    throw new InputError({ message: error.message, place });
  }
}

function completeTask(task: Partial<TreeTask>, written: Branch[], model: MptSettings, context: SpecContext): void {
  const standard = withStandardNames(written);
  const { trees } = new Forest(standard);
  if (task.trees && canonicalJson(task.trees) !== canonicalJson(trees)) {
    context.problem(
      ["task", "trees"],
      "these are not the model's trees. Leave this key out, and the model fills it in.",
    );
  }
  task.trees = trees;
  if (isPerTree(task.trials)) {
    const renamed = new Map(written.map(({ tree }, index) => [tree, standard[index].tree]));
    const entries = Object.entries(task.trials).map(([tree, trials]) => [renamed.get(tree) ?? tree, trials]);
    task.trials = Object.fromEntries(entries);
  }
  if (model.hierarchical) task.people ??= GROUP_SIZE;
  else if (task.people !== undefined) {
    context.problem(["task", "people"], "only a model of a whole group takes this. Set model.hierarchical: true.");
  }
}

import { canonicalJson } from "../../common/digest.ts";
import { groupBy } from "../../common/lists.ts";
import type { Recipe } from "../../engine/cache.ts";
import { CODE_INGREDIENT, type Ingredients, type Task } from "../../engine/task.ts";
import { type Difference, differences, valueTexts } from "../settings.ts";
import type { Precedent } from "./precedent.ts";

const NEW = "it has not been run before";
const LOST = "its result is missing from the cache, or damaged";
const CODE = "rulepf's own code has changed";

/** Ingredients that hold what was read from the data files. */
const FROM_DATA = /(^|\.)(participants|designs)$/;

/** Says why a task is not cached, by tracing what differs from its forerunner back to the spec's own keys. */
export function reasonFinder({ recipes, changes }: Precedent): (task: Task) => string[] {
  const byKey = new Map(recipes.map((recipe) => [recipe.key, recipe]));
  const byTitle = groupBy(recipes, ({ title }) => title);
  const traced = new Map<string, string[]>();

  function trace(task: Task, earlier: Recipe | undefined): string[] {
    if (!earlier || earlier.key === task.key) return [];
    const pair = `${earlier.key} ${task.key}`;
    const reasons = traced.get(pair) ?? [...new Set([...inherited(task, earlier), ...own(task, earlier)])];
    traced.set(pair, reasons);
    return reasons;
  }

  function inherited({ needs }: Task, { ingredients }: Recipe): string[] {
    return Object.entries(needs).flatMap(([path, need]) => {
      const before = byKey.get(ingredients[path]);
      return before?.title === need.title ? trace(need, before) : [];
    });
  }

  function own(task: Task, earlier: Recipe): string[] {
    const changed = differences([earlier.ingredients, task.ingredients]).filter(({ key }) => key !== CODE_INGREDIENT);
    const settings = changes
      ? changes.filter((change) => changed.some((ingredient) => comesFrom(ingredient, change)))
      : changed.filter(isTelling).map(asSetting);
    const isRecoded = task.ingredients[CODE_INGREDIENT] !== earlier.ingredients[CODE_INGREDIENT];
    return [...settings.map(arrow), ...(isRecoded ? [CODE] : [])];
  }

  return (task) => {
    if (byKey.has(task.key)) return [LOST];
    const earlier = likest(task, byTitle.get(task.title) ?? []);
    if (!earlier) return [NEW];
    const reasons = trace(task, earlier);
    // A task of another spec, with another kind of model, is no forerunner.
    if (!changes && reasons.some((reason) => reason.startsWith("model.type:"))) return [NEW];
    if (reasons.length > 0) return reasons.sort();
    // What the task reads was worked out from the settings, and bears none of their names.
    return changes?.length ? changes.map(arrow).sort() : [changes ? CODE : NEW];
  };
}

function likest({ ingredients }: Task, recipes: Recipe[]): Recipe | undefined {
  const distance = (other: Ingredients): number =>
    Object.keys({ ...ingredients, ...other }).filter((key) => ingredients[key] !== other[key]).length;
  return recipes.toSorted((one, other) => distance(one.ingredients) - distance(other.ingredients))[0];
}

/** A task may read a setting under a longer or shorter key, or under a name of its own, as `count` for `test_sets`. */
function comesFrom(ingredient: Difference, setting: Difference): boolean {
  if (FROM_DATA.test(ingredient.key) && setting.key.startsWith("data.")) return true;
  const [read, written] = [`.${ingredient.key}`, `.${setting.key}`];
  if (read.endsWith(written) || written.endsWith(read)) return true;
  return setting.values.every((value, at) => value !== undefined && canonicalJson(value) === ingredient.values[at]);
}

/** Not the key of another task, nor the hash of something long, unless that is the data. */
function isTelling({ key, values }: Difference): boolean {
  const hidden = FROM_DATA.test(key) ? /^[\da-f]{24}$/ : /^[\da-f]{24}$|^\(/;
  return !values.some((text) => hidden.test(String(text)));
}

/** Ingredients are JSON, unless they stand for something long. The report reads the whole spec, under `spec`. */
function asSetting({ key, values }: Difference): Difference {
  const parsed = values.map((text) => (typeof text === "string" && !text.startsWith("(") ? JSON.parse(text) : text));
  return { key: key.replace(/^spec\./, ""), values: parsed };
}

function arrow(change: Difference): string {
  return `${change.key}: ${valueTexts(change).join(" → ")}`;
}

import type { SpecContext } from "../../common/schema.ts";
import { listOf } from "../../common/words.ts";
import { categorization } from "../../experiment/categorization/paradigm.ts";
import type { CategorizationTask } from "../../experiment/categorization/task.ts";
import { parseRule } from "../../rules/parse.ts";
import type { ModelDefinition, Setup } from "../model.ts";
import { blindSet } from "./blind-set.ts";
import { createMixtureModel } from "./model.ts";
import { MIXTURE_SETTINGS, type MixtureSettings } from "./settings.ts";

export const ruleMixture: ModelDefinition<MixtureSettings> = {
  type: "rule_mixture",
  settings: MIXTURE_SETTINGS,
  paradigm: categorization,
  defaultMethod: () => "nuts",
  resolve: checkRules,
  provide: (setup) => (setup.model.rules === "B" ? { found: setup.model.found ?? blindSet(withTask(setup)) } : {}),
  create: createMixtureModel,
};

const RULES = ["model", "rules"];

function checkRules(setup: Setup<MixtureSettings>, context: SpecContext): void {
  const { rules } = setup.model;
  const { stimuli, features } = withTask(setup).task;
  if (Array.isArray(rules)) {
    for (const [index, text] of rules.entries()) context.attempt([...RULES, index], () => parseRule(text, features));
  } else if (rules === "B" && stimuli === "observed") {
    context.problem(RULES, "set B is learnt from the task's stimuli and categories. Give task.stimuli, or list rules.");
  } else if (rules !== "B" && !(features.includes("height") && features.includes("position"))) {
    const advice = `List rules of your own under model.rules, such as ["${features[0]} > 0.5"].`;
    context.problem(
      RULES,
      `set ${rules} is about height and position, but the task has ${listOf(features)}. ${advice}`,
    );
  }
}

function withTask(setup: Setup): Setup & { task: CategorizationTask } {
  return setup as Setup & { task: CategorizationTask };
}

import { categorization } from "../../experiment/categorization/paradigm.ts";
import type { ModelDefinition } from "../model.ts";
import { createFilterModel } from "./model.ts";
import { FILTER_SETTINGS, type FilterSettings } from "./settings.ts";

export const ruleFilter: ModelDefinition<FilterSettings> = {
  type: "rule_filter",
  settings: FILTER_SETTINGS,
  paradigm: categorization,
  defaultMethod: () => "npe",
  create: createFilterModel,
};

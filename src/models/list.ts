import type { ModelDefinition } from "./model.ts";
import { ruleFilter } from "./rule-filter/definition.ts";

export const MODELS: ModelDefinition[] = [ruleFilter];

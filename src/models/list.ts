import type { ModelDefinition } from "./model.ts";
import { categorizationModule, countModule } from "./module/model.ts";
import { mpt } from "./mpt/model.ts";
import { ruleFilter } from "./rule-filter/definition.ts";
import { ruleMixture } from "./rule-mixture/definition.ts";

export const MODELS: ModelDefinition[] = [ruleFilter, ruleMixture, mpt, categorizationModule, countModule];

import type { ModelDefinition } from "./model.ts";

export const MODELS: ModelDefinition[] = [];

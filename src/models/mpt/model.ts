import { TREES } from "../../experiment/trees/paradigm.ts";
import type { ModelDefinition } from "../model.ts";
import { hierarchicalModel } from "./hierarchical.ts";
import { type Glossary, individualModel } from "./individual.ts";
import { forestOf, loadTrees } from "./load.ts";
import { MPT_SETTINGS, type MptSettings } from "./settings.ts";

const RECOGNITION_PARAMETERS: Glossary = new Map([
  ["d", { meaning: "detection", demo: 0.7 }],
  ["g", { meaning: 'guessing "old"', demo: 0.6 }],
]);

export const mpt: ModelDefinition<MptSettings> = {
  type: "mpt",
  settings: MPT_SETTINGS,
  paradigm: TREES,
  defaultMethod: ({ hierarchical, file, equations }) =>
    hierarchical ? "npe" : (file ?? equations) ? "nuts" : "quadrature",
  load: loadTrees,
  create(settings) {
    const forest = forestOf(settings);
    if (settings.hierarchical) return hierarchicalModel(forest);
    return individualModel(forest, settings.name ? RECOGNITION_PARAMETERS : new Map());
  },
};

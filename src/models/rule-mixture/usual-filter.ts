import { mapValues } from "../../common/lists.ts";
import { FILTER_SETTINGS, type FilterSettings } from "../rule-filter/settings.ts";

/** The rule filter that finds set B, and that the mixture is held against. */
export const USUAL_SETTINGS = mapValues(FILTER_SETTINGS.properties, (key) => key.default) as FilterSettings;
export const USUAL_VALUES = { eps: 0.1, n_particles: 100, mu: 0 };

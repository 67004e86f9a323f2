import { defaultsOf } from "../../common/schema.ts";
import { FILTER_SETTINGS } from "../rule-filter/settings.ts";

/** The rule filter that finds set B, and that the mixture is held against. */
export const USUAL_SETTINGS = defaultsOf(FILTER_SETTINGS);
export const USUAL_VALUES = { eps: 0.1, n_particles: 100, mu: 0 };

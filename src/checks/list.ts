import type { Check } from "./check.ts";
import { EXACT_CHECKS } from "./exact/list.ts";
import { FORWARD_CHECKS } from "./forward/list.ts";
import { GENERAL_CHECKS } from "./general/list.ts";
import { LIKELIHOOD_CHECKS } from "./likelihood/list.ts";
import { PLANNING_CHECKS } from "./planning/list.ts";

/** The checks of a single model, in the report's order. */
export const MODEL_CHECKS: Check[] = [
  ...GENERAL_CHECKS,
  ...EXACT_CHECKS,
  ...LIKELIHOOD_CHECKS,
  ...FORWARD_CHECKS,
  ...PLANNING_CHECKS,
];

import type { Check } from "../check.ts";

export const LIKELIHOOD_CHECKS: Check[] = [];

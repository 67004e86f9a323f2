import type { Check } from "../check.ts";

export const PLANNING_CHECKS: Check[] = [];

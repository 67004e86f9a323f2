import type { Check } from "../check.ts";

export const EXACT_CHECKS: Check[] = [];

import type { Check } from "../check.ts";

export const GENERAL_CHECKS: Check[] = [];

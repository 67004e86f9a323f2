import type { Check } from "../check.ts";

export const FORWARD_CHECKS: Check[] = [];

import type { Comparison } from "../../workflow/workflow.ts";
import type { Check } from "../check.ts";

export const COMPARISON_CHECKS: Check<Comparison>[] = [];

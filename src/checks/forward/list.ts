import type { Check } from "../check.ts";
import { decisionBoundary } from "./decision-boundary.ts";
import { learningCurves } from "./learning-curves.ts";
import { parameterEffects } from "./parameter-effects.ts";
import { ruleTrace } from "./rule-trace.ts";

export const FORWARD_CHECKS: Check[] = [learningCurves, ruleTrace, decisionBoundary, parameterEffects];

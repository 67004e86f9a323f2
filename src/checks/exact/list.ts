import type { Check } from "../check.ts";
import { exactGap } from "./exact-gap.ts";
import { heldRules } from "./held-rules.ts";
import { lfo } from "./lfo.ts";
import { misspecification } from "./misspecification.ts";

export const EXACT_CHECKS: Check[] = [exactGap, misspecification, lfo, heldRules];

import type { Check } from "../check.ts";
import { groupPower } from "./power.ts";

export const PLANNING_CHECKS: Check[] = [groupPower];

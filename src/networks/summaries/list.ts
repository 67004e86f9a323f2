import type { SummaryDefinition } from "../parts.ts";
import { deepSet } from "./deep-set.ts";
import { mlp } from "./mlp.ts";

export const SUMMARIES: SummaryDefinition[] = [mlp, deepSet];

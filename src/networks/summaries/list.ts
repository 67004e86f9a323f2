import type { SummaryDefinition } from "../parts.ts";
import { deepSet } from "./deep-set.ts";
import { gru } from "./gru.ts";
import { mlp } from "./mlp.ts";
import { transformer } from "./transformer.ts";

export const SUMMARIES: SummaryDefinition[] = [mlp, transformer, gru, deepSet];

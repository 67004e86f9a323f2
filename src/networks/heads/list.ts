import type { HeadDefinition } from "../parts.ts";
import { classifier } from "./classifier.ts";
import { mixture } from "./mixture.ts";

export const POSTERIORS: HeadDefinition[] = [mixture];
export const HEADS: HeadDefinition[] = [...POSTERIORS, classifier];

import type { HeadDefinition } from "../parts.ts";
import { classifier } from "./classifier.ts";
import { flowMatching } from "./flow-matching.ts";
import { mixture } from "./mixture.ts";
import { splineFlow } from "./spline-flow.ts";

export const POSTERIORS: HeadDefinition[] = [mixture, splineFlow, flowMatching];
export const HEADS: HeadDefinition[] = [...POSTERIORS, classifier];

import type { Check } from "../check.ts";
import { contraction } from "./contraction.ts";
import { coverage } from "./coverage.ts";
import { loss } from "./loss.ts";
import { posteriorPredictive } from "./posterior-predictive.ts";
import { priorPosterior } from "./prior-posterior.ts";
import { priorPredictive } from "./prior-predictive.ts";
import { recovery } from "./recovery.ts";
import { sbc } from "./sbc.ts";

export const GENERAL_CHECKS: Check[] = [
  priorPredictive,
  loss,
  sbc,
  coverage,
  recovery,
  contraction,
  priorPosterior,
  posteriorPredictive,
];

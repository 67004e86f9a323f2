import type { Comparison } from "../../workflow/workflow.ts";
import type { Check } from "../check.ts";
import { calibration } from "./calibration.ts";
import { confusion } from "./confusion.ts";
import { exactGap } from "./exact-gap.ts";
import { classifierLoss } from "./loss.ts";
import { recoveryPower } from "./power.ts";
import { candidatesPredictive } from "./prior-predictive.ts";

export const COMPARISON_CHECKS: Check<Comparison>[] = [
  candidatesPredictive,
  classifierLoss,
  calibration,
  confusion,
  exactGap,
  recoveryPower,
];

import type { Check } from "../check.ts";
import { crossCalibration } from "./cross-calibration.ts";
import { crossRecovery } from "./cross-recovery.ts";
import { loo } from "./loo.ts";
import { looPit } from "./loo-pit.ts";
import { mcmc } from "./mcmc.ts";
import { posteriorSbc } from "./posterior-sbc.ts";
import { priorSensitivity } from "./prior-sensitivity.ts";
import { structuralGap } from "./structural-gap.ts";

export const LIKELIHOOD_CHECKS: Check[] = [
  mcmc,
  loo,
  looPit,
  priorSensitivity,
  posteriorSbc,
  crossCalibration,
  crossRecovery,
  structuralGap,
];

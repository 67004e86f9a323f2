import type { LearningSettings } from "../inference/npe/settings.ts";
import type { Setup } from "../models/model.ts";
import type { AuditSettings } from "./audit/settings.ts";

/** The part of a resolved spec that says how one model is fitted and checked. */
export interface Analysis extends Setup, LearningSettings {
  /** Each method's own settings are under its name. */
  inference: { method: string; draws: number; audit: AuditSettings } & Record<string, unknown>;
  /** Each check's own settings are under its name. */
  validation: { checks: string[]; test_sets: number; test_draws: number } & Record<string, unknown>;
}

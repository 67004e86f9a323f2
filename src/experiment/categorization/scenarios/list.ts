import { variants } from "../../../common/schema.ts";
import { contingentShift } from "./contingent-shift.ts";
import { drift } from "./drift.ts";
import type { Scenario } from "./scenario.ts";
import { staticScenario } from "./static.ts";

export const SCENARIOS: Scenario[] = [staticScenario, contingentShift, drift];

export const SCENARIO_SCHEMA = variants("How the feedback comes about.", SCENARIOS, "static");

export function scenarioNamed(type: string): Scenario {
  const scenario = SCENARIOS.find((candidate) => candidate.type === type);
  if (!scenario) throw new Error(`This version of rulepf has no scenario of type "${type}".`);
  return scenario;
}

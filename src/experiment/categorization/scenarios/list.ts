import { notInThisVersion } from "../../../common/errors.ts";
import { defaultsOf, type Typed, variants } from "../../../common/schema.ts";
import { contingentShift } from "./contingent-shift.ts";
import { drift } from "./drift.ts";
import type { Scenario } from "./scenario.ts";
import { staticScenario } from "./static.ts";

export const SCENARIOS: Scenario[] = [staticScenario, contingentShift, drift];

export const SCENARIO_SCHEMA = variants("How the feedback comes about.", SCENARIOS, "static");

export function scenarioNamed(type: string): Scenario {
  return SCENARIOS.find((candidate) => candidate.type === type) ?? notInThisVersion(`scenario of type "${type}"`);
}

/** The spec's own scenario if it is of this type, and otherwise the type with its defaults. */
export function scenarioOfType(own: Typed, type = own.type): Typed {
  return type === own.type ? own : { type, ...defaultsOf(scenarioNamed(type).settings) };
}

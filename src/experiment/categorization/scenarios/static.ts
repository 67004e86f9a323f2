import { section } from "../../../common/schema.ts";
import type { StimulusTable } from "../table.ts";
import { certainLabeller, type Labeller, type Scenario } from "./scenario.ts";

export const staticScenario: Scenario = {
  type: "static",
  settings: section("The feedback is always the stimulus's category.", {}),
  labeller: (_, table) => tableLabeller(table),
};

export function tableLabeller({ category }: StimulusTable): Labeller {
  return certainLabeller((shown) => shown.map((stimulus) => category[stimulus]));
}

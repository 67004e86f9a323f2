import type { Table } from "../../findings/findings.ts";
import { caveatsOf } from "./caveats.ts";
import { conclusionsOf } from "./conclusions.ts";
import { Lineup } from "./lineup.ts";
import { locateRuns } from "./locate.ts";
import { type Shift, shiftsOf } from "./shifts.ts";
import {
  estimatesTable,
  modelsTable,
  runsTable,
  settingsTable,
  shiftsTable,
  stackedTable,
  verdictsTable,
} from "./tables.ts";

/** All that `compare` finds, but for its figures. */
export interface Compared {
  lineup: Lineup;
  conclusions: string[];
  caveats: string[];
  shifts: Shift[];
  /** By the part of the page that shows them. */
  tables: Record<"runs" | "estimates" | "checks", Table[]>;
}

export function compareRuns(wanted: string[], runsFolder: string): Compared {
  const lineup = new Lineup(locateRuns(wanted, runsFolder));
  const shifts = shiftsOf(lineup);
  const filled = (...tables: Table[]): Table[] => tables.filter(({ rows }) => rows.length > 0);
  return {
    lineup,
    conclusions: conclusionsOf(lineup),
    caveats: caveatsOf(lineup),
    shifts,
    tables: {
      runs: filled(runsTable(lineup), settingsTable(lineup)),
      estimates: filled(
        estimatesTable(lineup),
        shiftsTable(lineup, shifts),
        stackedTable(lineup, "group_differences", "Differences between groups", ["group", "minus", "parameter"]),
        modelsTable(lineup),
        stackedTable(lineup, "group_comparison", "Model comparison for the group", ["model"]),
      ),
      checks: filled(
        stackedTable(lineup, "metrics", "Accuracy and calibration on the test data", ["metric"]),
        stackedTable(lineup, "calibration", "Expected calibration error of model probabilities", ["model"]),
        verdictsTable(lineup),
      ),
    },
  };
}

import { listOf } from "../../common/words.ts";
import { chart, type Panel } from "../../findings/charts/chart.ts";
import { extent } from "../../findings/charts/distributions.ts";
import { diagonal, dots, intervals } from "../../findings/charts/layers.ts";
import type { Verdict } from "../../findings/findings.ts";
import { isClearlyAbove } from "../../stats/calibration.ts";
import { correlation } from "../../stats/describe.ts";
import { defineCheck } from "../check.ts";
import { metricsTable } from "./metrics.ts";
import {
  GRID_SETTINGS,
  type GridResult,
  type GridSettings,
  gridFigure,
  gridTable,
  recoveryGrid,
  vetGrid,
} from "./recovery-grid.ts";
import { fitsQuickly, namesOf, remedy, type Scorecard, type ScoredParameter, scorecardOf } from "./scorecard.ts";

export const recovery = defineCheck<{ scorecard: Scorecard; grid: GridResult[] }, GridSettings>(import.meta.url, {
  name: "recovery",
  title: "Parameter recovery",
  settings: GRID_SETTINGS,
  vet: vetGrid,
  quick: fitsQuickly,
  input: (workflow, settings) => ({ scorecard: scorecardOf(workflow), grid: recoveryGrid(workflow, settings) }),
  run: ({ scorecard, grid }) => ({
    verdict: checkRecovery(scorecard),
    tables: [
      metricsTable(scorecard),
      {
        name: "recovery_data",
        columns: ["parameter", "true_val", "post_mean", "post_q05", "post_q95"],
        rows: scorecard.parameters.flatMap(({ name, natural }) =>
          natural.map(({ truth, mean, q05, q95 }) => [name, truth, mean, q05, q95]),
        ),
      },
      gridTable(grid),
    ],
    figures: [
      {
        name: "recovery",
        caption: `Posterior means and 90% intervals against the true values, for up to ${MOST_DOTS} of the test data sets; r is their correlation over all of them. Perfect recovery would put every dot on the dashed line, and a flat cloud means that the data say little.`,
        chart: chart(scorecard.parameters.map(recoveryPanel), { aspect: 1 }),
      },
      gridFigure(grid, scorecard.parameters),
    ],
  }),
});

const POOR = 0.5;
const MOST_DOTS = 200;

export function checkRecovery(scorecard: Scorecard): Verdict {
  const { parameters } = scorecard;
  const beaten = parameters.filter(({ scores, baselineErrors, prior }) =>
    isClearlyAbove(
      scores.map(({ mean, truth }, set) => (mean - truth) ** 2 - baselineErrors[set]),
      0.1 * prior.variance,
    ),
  );
  if (beaten.length > 0) {
    const message = `Posterior means of ${namesOf(beaten)} miss the truth by more than the data make necessary; ${remedy(scorecard)}.`;
    return { verdict: "fail", message };
  }
  const found = `Estimates follow the true values with r = ${listOf(parameters.map((each) => `${recoveryOf(each).toFixed(2)} for ${each.name}`))}`;
  const poor = parameters.filter((parameter) => recoveryOf(parameter) < POOR);
  if (poor.length === 0) return { verdict: "pass", message: `${found}.` };
  return { verdict: "warn", message: `${found}; do not rank individuals by ${namesOf(poor)} unless you add trials.` };
}

function recoveryOf({ natural }: Pick<ScoredParameter, "natural">): number {
  return (
    correlation(
      natural.map(({ truth }) => truth),
      natural.map(({ mean }) => mean),
    ) || 0
  );
}

export function recoveryPanel(parameter: Pick<ScoredParameter, "name" | "axis" | "natural">): Panel {
  const { name, axis, natural } = parameter;
  const shown = natural.slice(0, MOST_DOTS);
  const domain = extent(shown.flatMap(({ truth, q05, q95 }) => [truth, q05, q95]));
  return {
    title: `${name}, r = ${recoveryOf(parameter).toFixed(2)}`,
    x: { ...axis, title: "True value", domain },
    y: { ...axis, title: "Estimate", domain },
    layers: [
      intervals(
        shown.map(({ truth, q05, q95 }) => ({ x: truth, low: q05, high: q95 })),
        { size: 0.5, opacity: 0.2 },
      ),
      dots(
        shown.map(({ truth, mean }) => ({ x: truth, y: mean })),
        { size: 2.5, opacity: 0.8 },
      ),
      diagonal(...domain),
    ],
  };
}

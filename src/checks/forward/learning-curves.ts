import { type Static, Type } from "@sinclair/typebox";
import { groupBy } from "../../common/lists.ts";
import { section } from "../../common/schema.ts";
import { countOf, listOf, percent } from "../../common/words.ts";
import { task } from "../../engine/task.ts";
import { chart, type Panel } from "../../findings/charts/chart.ts";
import { extent } from "../../findings/charts/distributions.ts";
import { band, COLORS, line, reference } from "../../findings/charts/layers.ts";
import type { Figure, Table, Verdict } from "../../findings/findings.ts";
import { defineCheck } from "../check.ts";
import { type CellCurves, type Curve, curvesJob } from "./curves.ts";
import { GRID, type Grid, type GridKey, KEYS, usualGrids, varyingKeys, vetGrids } from "./grids.ts";
import { filterSetup, needsFilter, WINDOW } from "./learners.ts";

const SETTINGS = section("Accuracy over trials, for grids of settings.", {
  grids: Type.Optional(
    Type.Array(GRID, {
      minItems: 1,
      maxItems: 20,
      description:
        "A figure each, such as {eps: [0.05, 0.2], mu: [0, 0.1]}. By default the book's four. What a grid leaves out " +
        "is as the spec fixes it, or else eps 0.1, n_particles 100 and mu 0.05.",
    }),
  ),
  learners: Type.Integer({ minimum: 2, maximum: 100_000, default: 400, description: "Simulated for each curve." }),
});

export const learningCurves = defineCheck<{ grids: Grid[]; cells: CellCurves[] }, Static<typeof SETTINGS>>(
  import.meta.url,
  {
    name: "learning_curves",
    title: "Learning curves",
    settings: SETTINGS,
    quick: false,
    forward: true,
    inapplicable: needsFilter,
    vet: vetGrids,
    input: (workflow, { grids = usualGrids(workflow), learners }) => ({
      grids,
      cells: task(curvesJob, "Simulate the learning curves", { ...filterSetup(workflow), grids, learners }),
    }),
    run: ({ grids, cells }) => ({
      verdict: checkLearning(cells, grids),
      tables: [curvesTable(cells)],
      figures: grids.map((grid, index) =>
        gridFigure(
          grid,
          cells.filter((cell) => cell.grid === index),
        ),
      ),
    }),
  },
);

function checkLearning(cells: CellCurves[], grids: Grid[]): Verdict {
  const overall = ({ cumulative }: CellCurves, part: keyof Curve = "mean"): number =>
    cumulative[part].at(-1) ?? Number.NaN;
  if (!cells.some((cell) => overall(cell) - 3 * overall(cell, "se") > 0.5)) {
    const message =
      "No learner does clearly better than guessing; try a larger n_particles or a smaller eps, or see whether the rules can describe these categories.";
    return { verdict: "warn", message };
  }
  const ranked = cells.toSorted((a, b) => overall(a) - overall(b));
  const [worst, best] = [ranked[0], ranked[ranked.length - 1]].map((cell) => {
    const settings = describe(cell, varyingKeys(grids[cell.grid]));
    return `${percent(overall(cell))}${settings && ` (${settings})`}`;
  });
  const range =
    cells.length > 1 ? `runs from ${worst} to ${best}, over ${countOf(cells.length, "setting")}` : `is ${best}`;
  return { verdict: "pass", message: `Accuracy over the whole session ${range}.` };
}

function curvesTable(cells: CellCurves[]): Table {
  return {
    name: "learning_curves",
    columns: ["grid", ...KEYS, "trial", "rolling_mean", "rolling_se", "cumulative_mean", "cumulative_se"],
    rows: cells.flatMap(({ grid, cell, rolling, cumulative }) =>
      rolling.mean.map((_, trial) => [
        grid + 1,
        ...KEYS.map((key) => cell[key]),
        trial + 1,
        ...[rolling, cumulative].flatMap(({ mean, se }) => [mean[trial], se[trial]]),
      ]),
    ),
  };
}

const MOST_POINTS = 200;
const MEASURES = { rolling: "Rolling accuracy", cumulative: "Cumulative accuracy" } as const;

function gridFigure(grid: Grid, cells: CellCurves[]): Figure {
  const varying = varyingKeys(grid);
  const lineKey = varying.at(-1);
  const facets = [...groupBy(cells, (cell) => describe(cell, varying.slice(0, -1)).replace("n_particles", "N"))];
  const means = cells.flatMap(({ rolling }) => rolling.mean).filter(Number.isFinite);
  const domain = [Math.floor(10 * extent([0.45, ...means])[0]) / 10, 1] as const;
  const panels = (Object.keys(MEASURES) as (keyof typeof MEASURES)[]).flatMap((measure) =>
    facets.map(([title, members]): Panel => {
      const layers = members.flatMap((member) => {
        const { mean, se } = member[measure];
        const every = Math.ceil(mean.length / MOST_POINTS);
        const trials = [...mean.keys()].filter((trial) => trial % every === 0 && Number.isFinite(se[trial]));
        const style = { series: lineKey && String(member.cell[lineKey]) };
        return [
          band(
            trials.map((at) => ({ x: at + 1, low: mean[at] - se[at], high: mean[at] + se[at] })),
            style,
          ),
          line(
            trials.map((at) => ({ x: at + 1, y: mean[at] })),
            style,
          ),
        ];
      });
      return {
        title: title || undefined,
        x: { title: "Trial", format: "integer" },
        y: { title: MEASURES[measure], format: "percent", domain },
        layers: [reference({ y: 0.5 }, { color: COLORS.grey }), ...layers],
      };
    }),
  );
  const held = describe(
    cells[0],
    (["eps", "n_particles", "mu"] as const).filter((key) => !varying.includes(key)),
  );
  return {
    name: `learning_curves_${cells[0].grid + 1}`,
    caption: `Mean accuracy ± 1 SE${varying.length > 0 ? ` by ${listOf(varying)}` : ""}${held && `, at ${held}`}. ${varying.slice(0, -1).includes("n_particles") ? "N is n_particles. " : ""}Rolling accuracy is over the last ${WINDOW} trials, and the dashed line is guessing.`,
    chart: chart(panels, { columns: Math.min(4, Math.max(2, facets.length)), legend: lineKey }),
  };
}

function describe({ cell }: CellCurves, keys: readonly GridKey[]): string {
  return keys.map((key) => (typeof cell[key] === "string" ? cell[key] : `${key} ${cell[key]}`)).join(", ");
}

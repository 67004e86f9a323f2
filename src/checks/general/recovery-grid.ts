import { type Static, Type } from "@sinclair/typebox";
import { times } from "../../common/lists.ts";
import { type SpecContext, section } from "../../common/schema.ts";
import { significant } from "../../common/words.ts";
import { defineJob, defineRoutine } from "../../engine/job.ts";
import { type Task, task } from "../../engine/task.ts";
import { chart, type Panel } from "../../findings/charts/chart.ts";
import { extent } from "../../findings/charts/distributions.ts";
import { diagonal, dots, intervals } from "../../findings/charts/layers.ts";
import type { Figure, Table } from "../../findings/findings.ts";
import { type FitRecipe, fitBatch } from "../../inference/fit.ts";
import { type FreeParameter, notEstimated } from "../../models/prior.ts";
import { openStudy } from "../../models/study.ts";
import { covers90, mean, quantiles } from "../../stats/describe.ts";
import { randomStream } from "../../stats/random.ts";
import type { Workflow } from "../../workflow/workflow.ts";
import type { ScoredParameter } from "./scorecard.ts";

export const GRID_SETTINGS = section("Recovery of chosen true values, one parameter at a time.", {
  grid: Type.Record(Type.String(), Type.Array(Type.Number(), { minItems: 1, maxItems: 50 }), {
    default: {},
    description: "True values to try, such as {eps: [0.05, 0.1, 0.2]}. By default, five across each parameter's prior.",
  }),
  repeats: Type.Optional(
    Type.Integer({
      minimum: 1,
      maximum: 10_000,
      description: "Data sets for each value. By default one for every 25 test sets.",
    }),
  ),
});

export type GridSettings = Static<typeof GRID_SETTINGS>;

interface GridPoint {
  parameter: string;
  truth: number;
}

export interface GridResult extends GridPoint {
  /** Each data set's posterior mean. */
  means: number[];
  /** The share of 90% intervals that hold the truth. */
  covered: number;
}

/** The parameters that a point does not set are drawn from their priors. */
export function recoveryGrid(workflow: Workflow, { grid, repeats }: GridSettings): Task<GridResult[]> {
  const { test_sets, test_draws } = workflow.analysis.validation;
  return task(gridJob, "Fit data from chosen true values", {
    ...workflow.fitting({ draws: test_draws }),
    grid,
    repeats: repeats ?? Math.ceil(test_sets / 25),
  });
}

export function vetGrid({ study: { prior } }: Workflow, { grid }: GridSettings, context: SpecContext): void {
  const names = prior.free.map(({ name }) => name);
  for (const [name, truths] of Object.entries(grid)) {
    const key = ["validation", "recovery", "grid", name];
    const support = prior.free[names.indexOf(name)]?.distribution.support;
    if (!support) context.problem(key, notEstimated(name, names));
    for (const [index, truth] of truths.entries()) {
      if (!support || (truth >= support[0] && truth <= support[1])) continue;
      context.problem([...key, index], `${truth} is outside the prior, which runs from ${support.join(" to ")}.`);
    }
  }
}

function gridPoints(grid: GridSettings["grid"], free: FreeParameter[]): GridPoint[] {
  const isChosen = Object.keys(grid).length > 0;
  return free.flatMap(({ name, distribution }) => {
    const usual = [0.1, 0.3, 0.5, 0.7, 0.9].map((level) => significant(distribution.quantile(level)));
    return (isChosen ? (grid[name] ?? []) : usual).map((truth) => ({ parameter: name, truth }));
  });
}

type GridInput = FitRecipe & { repeats: number };

const fitPoint = defineRoutine(
  import.meta.url,
  "point",
  async (input: GridInput & GridPoint, context): Promise<GridResult> => {
    const { parameter, truth } = input;
    const { model, experiment, prior } = await openStudy(input);
    const stream = `recovery ${parameter} ${truth}`;
    const random = randomStream(input.seed, stream);
    const participants = times(input.repeats, (index) => ({
      id: String(index),
      data: model.simulate({ ...prior.draw(random), [parameter]: truth }, experiment.drawDesign(random), random),
    }));
    const at = prior.free.findIndex(({ name }) => name === parameter);
    const posteriors = (await fitBatch.run({ ...input, participants, stream }, context)).map(({ draws }) => draws[at]);
    return gridResult(input, posteriors);
  },
);

export function gridResult({ parameter, truth }: GridPoint, posteriors: Float64Array[]): GridResult {
  const holds = posteriors.map((draws) => covers90(draws, truth));
  return { parameter, truth, means: posteriors.map(mean), covered: mean(holds) };
}

const gridJob = defineJob<GridInput & Pick<GridSettings, "grid">, GridResult[]>(
  import.meta.url,
  "recovery-grid",
  async (input, context) => {
    const points = gridPoints(input.grid, (await openStudy(input)).prior.free);
    const inputs = points.map((point) => ({ ...input, ...point }));
    return context.map(fitPoint, inputs, { total: points.length, unit: "true values" });
  },
);

export function gridTable(results: GridResult[]): Table {
  return {
    name: "recovery_grid",
    columns: ["parameter", "true_val", "mean_estimate", "estimate_q05", "estimate_q95", "coverage_90"],
    rows: results.map(({ parameter, truth, means, covered }) => [
      parameter,
      truth,
      mean(means),
      ...quantiles(means, [0.05, 0.95]),
      covered,
    ]),
  };
}

export function gridFigure(results: GridResult[], parameters: Pick<ScoredParameter, "name" | "axis">[]): Figure {
  const panels = parameters.flatMap(({ name, axis }): Panel[] => {
    const points = results
      .filter(({ parameter }) => parameter === name)
      .map(({ truth, means }) => {
        const [low, high] = extent(means, 0.05);
        return { x: truth, y: mean(means), low, high };
      });
    if (points.length === 0) return [];
    const domain = extent(points.flatMap(Object.values));
    const spans = points.map(({ x, low, high }) => ({ x, low, high }));
    const layers = [diagonal(...domain), intervals(spans), dots(points)];
    return [
      { title: name, x: { ...axis, title: "True value", domain }, y: { ...axis, title: "Estimate", domain }, layers },
    ];
  });
  return {
    name: "recovery_grid",
    caption:
      "The average estimate at chosen true values, and the range that holds 90% of the estimates. Weak data pull estimates toward the middle of the prior, which flattens the pattern; that is not an error.",
    chart: chart(panels, { aspect: 1 }),
  };
}

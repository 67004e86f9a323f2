import { type Static, type TArray, type TOptional, type TSchema, Type } from "@sinclair/typebox";
import { choice, type SpecContext, section } from "../../common/schema.ts";
import type { CategorizationExperiment } from "../../experiment/categorization/paradigm.ts";
import { SCENARIOS, scenarioNamed, scenarioOfType } from "../../experiment/categorization/scenarios/list.ts";
import { KERNELS, type KernelName } from "../../models/rule-filter/kernels.ts";
import type { Workflow } from "../../workflow/workflow.ts";
import { capacity, rate } from "./learners.ts";

const MOST_VALUES = 8;
const MOST_PANELS = 12;

function values<Item extends TSchema>(item: Item): TOptional<TArray<Item>> {
  const limits = { minItems: 1, maxItems: MOST_VALUES, uniqueItems: true };
  return Type.Optional(Type.Array(item, { description: item.description, ...limits }));
}

/** Of the keys that vary, the last in this order gives the lines, and the others the panels. */
const GRID_KEYS = {
  scenario: values(
    choice(
      SCENARIOS.map(({ type }) => type),
      { description: "Types of scenario." },
    ),
  ),
  n_particles: values(capacity("Capacities.")),
  max_dims: values(Type.Integer({ minimum: 1, description: "Longest flat rules." })),
  nested_prob: values(rate("Shares of nested rules.")),
  sigma: values(Type.Number({ minimum: 0, description: "Steps of the threshold kernel." })),
  top_frac: values(rate("Shares of top rules.")),
  resample_threshold: values(rate("Resampling thresholds.")),
  mu: values(rate("Mutation rates.")),
  eps: values(rate("Error rates.")),
  mutation: values(choice(Object.keys(KERNELS) as KernelName[], { description: "Mutation kernels." })),
};

export const GRID = section("Lists of values. Every combination is simulated.", GRID_KEYS);
export type Grid = Static<typeof GRID>;
export type GridKey = keyof Grid;
export type Cell = { [Key in GridKey]?: NonNullable<Grid[Key]>[number] };
export const KEYS = Object.keys(GRID_KEYS) as GridKey[];

export function cellsOf(grid: Grid): Cell[] {
  return KEYS.reduce<Cell[]>(
    (cells, key) => cells.flatMap((cell) => grid[key]?.map((value) => ({ ...cell, [key]: value })) ?? cell),
    [{}],
  );
}

export function varyingKeys(grid: Grid): GridKey[] {
  return KEYS.filter((key) => (grid[key]?.length ?? 0) > 1);
}

/** The book's grids, with the scenarios that this task allows. */
export function usualGrids(workflow: Workflow): Grid[] {
  const scenario = SCENARIOS.map(({ type }) => type).filter((type) => !obstacle(workflow, type));
  return [
    { n_particles: [50, 200], max_dims: [1, 2], eps: [0.05, 0.2] },
    { scenario, mu: [0, 0.05, 0.2] },
    { resample_threshold: [0.25, 0.5, 0.75] },
    { mutation: ["prior", "threshold", "component", "feature_weighted", "dim_weighted"] },
  ];
}

export function vetGrids(workflow: Workflow, { grids = [] }: { grids?: Grid[] }, context: SpecContext): void {
  for (const [index, grid] of grids.entries()) {
    const key = ["validation", "learning_curves", "grids", index];
    for (const [at, type] of grid.scenario?.entries() ?? []) {
      const reason = obstacle(workflow, type);
      if (reason) context.problem([...key, "scenario", at], `${type} does not suit this task: ${reason}`);
    }
    const panels = varyingKeys(grid)
      .slice(0, -1)
      .reduce((count, name) => count * (grid[name]?.length ?? 1), 1);
    if (panels > MOST_PANELS) {
      context.problem(
        key,
        `this grid needs ${panels} panels, and a figure holds ${MOST_PANELS}. Split it into several grids.`,
      );
    }
  }
}

function obstacle({ setup, study }: Workflow, type: string): string | undefined {
  if (type === setup.scenario.type) return undefined;
  if (setup.task.order === "observed") return "under task.order: observed, the feedback comes from the data.";
  let reason: string | undefined;
  const { featureNames } = study.experiment as CategorizationExperiment;
  scenarioNamed(type).check?.(scenarioOfType(setup.scenario, type), featureNames, {
    problem(_key, message) {
      reason = message;
    },
  });
  return reason;
}

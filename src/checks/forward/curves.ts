import { defineJob, defineRoutine } from "../../engine/job.ts";
import { sendOnce } from "../../engine/send-once.ts";
import { scenarioOfType } from "../../experiment/categorization/scenarios/list.ts";
import { ABSENT, type Trials } from "../../experiment/data-set.ts";
import { openStudy } from "../../models/study.ts";
import { randomStream } from "../../stats/random.ts";
import { type Cell, cellsOf, type Grid } from "./grids.ts";
import { type FilterSetup, rolling, valuesFor } from "./learners.ts";

/** On each trial, over the simulated learners. NaN where none could be scored. */
export interface Curve {
  mean: number[];
  se: number[];
}

export interface CellCurves {
  /** The number of its grid, from 0. */
  grid: number;
  /** Every setting of the cell, whether its grid chose it or not. */
  cell: Required<Cell>;
  rolling: Curve;
  cumulative: Curve;
}

export const curvesJob = defineJob<FilterSetup & { grids: Grid[]; learners: number }, CellCurves[]>(
  import.meta.url,
  "curves",
  async (input, context) => {
    sendOnce(input.designs);
    const inputs = input.grids.flatMap((grid, index) => cellsOf(grid).map((cell) => ({ ...input, grid: index, cell })));
    return context.map(simulateCell, inputs, { total: inputs.length, unit: "settings" });
  },
);

const simulateCell = defineRoutine(
  import.meta.url,
  "cell",
  async ({
    grid,
    cell,
    learners,
    ...setup
  }: FilterSetup & { grid: number; cell: Cell; learners: number }): Promise<CellCurves> => {
    const { scenario: type, mutation = setup.model.mutation, ...chosen } = cell;
    const scenario = scenarioOfType(setup.scenario, type);
    const study = await openStudy({ ...setup, scenario, model: { ...setup.model, mutation } });
    const values = valuesFor(study, setup, chosen);
    // Every cell gets the same designs, which sharpens the comparison between them.
    const [designs, random] = ["designs", "learners"].map((use) => randomStream(setup.seed, "curves", use));
    const tallies = { rolling: new Tally(), cumulative: new Tally() };
    for (let learner = 0; learner < learners; learner++) {
      const scores = chancesOfBeingRight(
        study.model.simulate(values, study.experiment.drawDesign(designs), random) as Trials,
      );
      tallies.rolling.add(rolling(scores));
      tallies.cumulative.add(cumulative(scores));
    }
    const whole = { ...values, scenario: scenario.type, mutation };
    return { grid, cell: whole, rolling: tallies.rolling.curve(), cumulative: tallies.cumulative.curve() };
  },
);

/** These have the same mean as the accuracy of the responses, with less noise. */
function chancesOfBeingRight({ feedback, pResponse = [] }: Trials): number[] {
  return pResponse.map((p, trial) => (feedback[trial] === ABSENT ? Number.NaN : feedback[trial] === 1 ? p : 1 - p));
}

function cumulative(scores: number[]): number[] {
  let [total, count] = [0, 0];
  return scores.map((score) => {
    if (!Number.isNaN(score)) [total, count] = [total + score, count + 1];
    return total / count;
  });
}

/** Running sums for each trial, so that memory does not grow with the learners. Sessions may differ in length. */
class Tally {
  private readonly sums: { count: number; total: number; squares: number }[] = [];

  add(curve: number[]): void {
    while (this.sums.length < curve.length) this.sums.push({ count: 0, total: 0, squares: 0 });
    curve.forEach((value, trial) => {
      if (Number.isNaN(value)) return;
      this.sums[trial].count++;
      this.sums[trial].total += value;
      this.sums[trial].squares += value * value;
    });
  }

  curve(): Curve {
    const mean = this.sums.map(({ count, total }) => total / count);
    const se = this.sums.map(({ count, squares }, trial) =>
      Math.sqrt(Math.max(0, squares / count - mean[trial] ** 2) / (count - 1)),
    );
    return { mean, se };
  }
}

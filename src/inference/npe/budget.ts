import type { Setup } from "../../models/model.ts";
import type { Study } from "../../models/study.ts";

const ONE_DESIGN = 500_000;
const ANY_DESIGN = 2_000_000;

/** The default number of simulations. The more designs a network must serve, the more it has to learn. */
export function simulationBudget({ task, scenario, designs }: Setup): number {
  // Where the feedback shifts or drifts, one order is still many designs.
  if (task.order === "shuffled" || scenario.type !== "static") return ANY_DESIGN;
  return Math.min(ANY_DESIGN, Math.round(ONE_DESIGN * Math.sqrt(designs?.length ?? 1)));
}

/** Inputs made for the model leave less to learn, and cost more for each trial. */
const TAILORED = { share: 0.28, most: 500_000, mostTrials: 50_000_000, fewest: 100_000 };

export function posteriorBudget(setup: Setup, { model, experiment }: Study): number {
  if (!model.features) return simulationBudget(setup);
  const [trials] = experiment.sequence().shape;
  const { cost = 1 } = model.features("narrow");
  const affordable = Math.max(TAILORED.fewest, TAILORED.mostTrials / (cost * trials));
  return Math.round(Math.min(TAILORED.share * simulationBudget(setup), TAILORED.most, affordable));
}

import type { Setup } from "../../models/model.ts";

const ONE_DESIGN = 500_000;
const ANY_DESIGN = 2_000_000;

/** The default number of simulations. The more designs a network must serve, the more it has to learn. */
export function simulationBudget({ task, designs }: Setup): number {
  if (task.order === "shuffled") return ANY_DESIGN;
  return Math.min(ANY_DESIGN, Math.round(ONE_DESIGN * Math.sqrt(designs?.length ?? 1)));
}

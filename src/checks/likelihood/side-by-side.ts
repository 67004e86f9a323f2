import { Type } from "@sinclair/typebox";
import type { Priors } from "../../models/model.ts";
import { MOST_RULES } from "../../models/rule-filter/settings.ts";
import { USUAL_SETTINGS, USUAL_VALUES } from "../../models/rule-mixture/usual-filter.ts";
import type { Workflow } from "../../workflow/workflow.ts";

export const FOLDED_NOTE =
  "The filter cannot tell eps from 1 − eps, so here both models have the folded prior, in which eps is at most 0.5.";

export const CAPACITY = { minimum: 1, maximum: MOST_RULES };
export const MUTATION = { minimum: 0, maximum: 1 };

export const FILTER_KEYS = {
  n_particles: Type.Integer({ ...CAPACITY, default: USUAL_VALUES.n_particles, description: "The filter's capacity." }),
  mu: Type.Number({ ...MUTATION, default: USUAL_VALUES.mu, description: "The filter's mutation rate." }),
};

export function needsMixture(workflow: Workflow): string | undefined {
  return workflow.setup.model.type === "rule_mixture" ? undefined : "needs model.type: rule_mixture";
}

export type SideBySide = Record<"mixture" | "filter", Workflow>;

/** The spec's mixture, and a rule filter on the same task with the same prior for eps. */
export async function sideBySide(workflow: Workflow, filterPriors: Priors): Promise<SideBySide> {
  const { model, priors } = workflow.analysis;
  return {
    mixture: await workflow.variant({ model: { ...model, mirror: "fold" } }),
    filter: await workflow.variant({
      model: { type: "rule_filter", ...USUAL_SETTINGS },
      priors: { ...priors, ...filterPriors },
    }),
  };
}

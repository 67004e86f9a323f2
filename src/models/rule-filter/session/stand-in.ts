import type { Trials } from "../../../experiment/data-set.ts";
import type { StandIn } from "../../learner.ts";
import type { FilterValues } from "../filter.ts";
import { formsOf } from "../grammar.ts";
import { ruleSpace } from "../rule-space.ts";
import type { FilterSettings } from "../settings.ts";
import { Conditions } from "./conditions.ts";
import { SessionFilter } from "./session-filter.ts";

/**
 * With fewer mutations a trial than this times √features, one rule may last for most of a session. A guide finds that
 * rule far sooner than chance does. With more, rules share the lead in ways that a guide cannot foresee.
 */
const RESTLESS = 0.08;

/** Where patterns are listed, a guide knows them all and does better. Under other kernels, a rule bears on its heirs. */
export function standInFor(trials: Trials, settings: FilterSettings): StandIn | undefined {
  const { patterns, levels } = ruleSpace(trials.stimuli);
  if (settings.mutation !== "prior" || patterns?.covers(formsOf(settings, levels.length))) return undefined;
  const conditions = new Conditions(trials, levels);
  return {
    suits: ({ mu, n_particles }) => mu * n_particles >= RESTLESS * Math.sqrt(levels.length),
    start(given, random) {
      const values = given as FilterValues;
      return SessionFilter.start({ conditions, values, forms: formsOf(values, levels.length), random });
    },
  };
}

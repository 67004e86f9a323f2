import type { Trials } from "../../../experiment/data-set.ts";
import type { Guide } from "../../learner.ts";
import { ChainFilter } from "../chain-filter.ts";
import { formsOf } from "../grammar.ts";
import { PatternFilter } from "../pattern-filter.ts";
import { ruleSpace } from "../rule-space.ts";
import type { FilterSettings } from "../settings.ts";
import { heldWorth } from "./held-worth.ts";
import { patternKinds } from "./kinds.ts";
import { BLOCK, LookAhead } from "./look-ahead.ts";
import { outlooks } from "./outlook.ts";
import { Planter } from "./planter.ts";
import { promisingCells } from "./search.ts";

/** Looking ahead costs as much as several trials. */
const TRIALS_BETWEEN_LOOKS = 2 * BLOCK;

/**
 * A guide plants useful rules, where rules mutate into draws from the prior, and says which learners show promise.
 * With a prior on `max_dims`, some learners may keep patterns and others whole rules. It then steers one sort only.
 */
export function guideFor(trials: Trials, settings: FilterSettings): Guide {
  const { patterns, levels } = ruleSpace(trials.stimuli);
  const forms = formsOf(settings, trials.stimuli.features.length);
  const listed = patterns?.covers(forms) ? patternKinds(patterns, trials.stimuli) : undefined;
  const canPlant = settings.mutation === "prior";

  if (listed && canPlant) {
    const found = outlooks(trials, listed, forms);
    const planter = new Planter(listed, found);
    const worthOf = heldWorth(listed, found);
    return {
      interval: 1,
      nudge: (learner, trial, promise) =>
        learner instanceof PatternFilter ? planter.nudge(learner, trial, promise) : 1,
      promise: (learner, trial) => (learner instanceof PatternFilter ? 1 + worthOf(learner, trial) : 1),
    };
  }

  const kinds = listed ?? promisingCells(trials, levels, forms);
  const found = outlooks(trials, kinds, forms);
  const planter = canPlant ? new Planter(kinds, found) : undefined;
  const lookAhead = new LookAhead(trials, found, levels);
  return {
    interval: TRIALS_BETWEEN_LOOKS,
    nudge: (learner, trial, promise) =>
      planter && learner instanceof ChainFilter ? planter.nudge(learner, trial, promise) : 1,
    promise: (learner, trial) => (learner instanceof ChainFilter ? lookAhead.from(learner, trial) : 1),
  };
}

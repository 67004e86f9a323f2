import { LRUCache } from "lru-cache";
import type { Trials } from "../../../experiment/data-set.ts";
import { sum } from "../../../stats/describe.ts";
import type { Guide, Guides } from "../../learner.ts";
import { ChainFilter } from "../chain-filter.ts";
import type { FilterValues, RuleFilter } from "../filter.ts";
import { formsOf, type Levels } from "../grammar.ts";
import { PatternFilter } from "../pattern-filter.ts";
import { ruleSpace } from "../rule-space.ts";
import type { FilterSettings } from "../settings.ts";
import { habitsOf } from "./habits.ts";
import { heldWorth } from "./held-worth.ts";
import { type Kinds, patternKinds } from "./kinds.ts";
import { BLOCK, LookAhead, thresholdsOf } from "./look-ahead.ts";
import { type Outlook, outlooks } from "./outlook.ts";
import { Planter } from "./planter.ts";
import { promisingCells } from "./search.ts";
import { WorthTables } from "./worth-tables.ts";

/** Looking ahead costs as much as several trials. */
const TRIALS_BETWEEN_LOOKS = 2 * BLOCK;
const BYTES_FOR_GUIDES = 128e6;

/**
 * A guide plants useful rules, where rules mutate into draws from the prior, and says which learners show promise.
 * With a prior on `max_dims`, some learners may keep patterns and others whole rules. It then steers one sort only.
 */
export function guidesFor(trials: Trials, settings: FilterSettings): Guides {
  const { patterns, levels } = ruleSpace(trials.stimuli);
  const forms = formsOf(settings, trials.stimuli.features.length);
  const listed = patterns?.covers(forms) ? patternKinds(patterns, trials.stimuli) : undefined;
  const kinds = listed ?? promisingCells(trials, levels, forms);
  const canPlant = settings.mutation === "prior";
  const guideFrom = listed && canPlant ? forPatterns(listed) : forChains(trials, levels, canPlant ? kinds : undefined);

  const guides = new LRUCache<string, Guide>({ maxSize: BYTES_FOR_GUIDES });
  return (values) => {
    const habits = habitsOf(values as FilterValues);
    const key = JSON.stringify(habits);
    const known = guides.get(key);
    if (known) return known;
    const found = outlooks(trials, kinds, forms, habits);
    const guide = guideFrom(found);
    guides.set(key, guide, { size: sum(found.map(({ worths }) => 500 + 2 * worths.byteLength)) });
    return guide;
  };
}

function forPatterns(kinds: Kinds<RuleFilter>): (outlooks: Outlook[]) => Guide {
  const tables = new WorthTables(kinds);
  return (outlooks) => {
    const planter = new Planter(kinds, outlooks, tables);
    const worthOf = heldWorth(kinds, outlooks);
    return {
      interval: 1,
      nudge: (learner, trial, promise) =>
        learner instanceof PatternFilter ? planter.nudge(learner, trial, promise) : 1,
      promise: (learner, trial) => (learner instanceof PatternFilter ? 1 + worthOf(learner, trial) : 1),
    };
  };
}

function forChains(trials: Trials, levels: Levels[], toPlant?: Kinds<ChainFilter>): (outlooks: Outlook[]) => Guide {
  const thresholds = thresholdsOf(trials, levels);
  const tables = toPlant && new WorthTables(toPlant);
  return (outlooks) => {
    const planter = tables && new Planter(toPlant, outlooks, tables);
    const lookAhead = new LookAhead(trials, outlooks, thresholds);
    return {
      interval: TRIALS_BETWEEN_LOOKS,
      nudge: (learner, trial, promise) =>
        planter && learner instanceof ChainFilter ? planter.nudge(learner, trial, promise) : 1,
      promise: (learner, trial) => (learner instanceof ChainFilter ? lookAhead.from(learner, trial) : 1),
    };
  };
}

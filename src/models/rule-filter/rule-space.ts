import { LRUCache } from "lru-cache";
import type { Stimuli } from "../../experiment/data-set.ts";
import { enumerateForms } from "./enumerate.ts";
import { type Levels, levelsOf } from "./grammar.ts";
import { Patterns } from "./patterns.ts";

/** What the grammar needs to know about a table of stimuli. */
export interface RuleSpace {
  levels: Levels[];
  /** Where the table is small enough to list them. */
  patterns?: Patterns;
}

const BYTES_A_PATTERN = 400;

const spaces = new LRUCache<string, RuleSpace, Stimuli>({
  maxSize: 96e6,
  memoMethod(_id, _stale, { context: stimuli, options }) {
    const levels = levelsOf(stimuli);
    const forms = enumerateForms(stimuli, levels);
    const patterns = forms && new Patterns(forms);
    options.size = 1000 + stimuli.values.byteLength + (patterns?.count ?? 0) * BYTES_A_PATTERN;
    return { levels, patterns };
  },
});

export function ruleSpace(stimuli: Stimuli): RuleSpace {
  return spaces.get(stimuli.id) ?? spaces.memo(stimuli.id, { context: stimuli });
}

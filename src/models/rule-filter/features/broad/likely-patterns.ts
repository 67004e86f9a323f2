import { LRUCache } from "lru-cache";
import { groupBy, times } from "../../../../common/lists.ts";
import type { Stimuli } from "../../../../experiment/data-set.ts";
import { randomStream } from "../../../../stats/random.ts";
import { type Forms, formsOf, Grammar, type GrammarSettings, type Levels } from "../../grammar.ts";
import { plainForm } from "../../plain-form.ts";
import { answersOf, type ChainRule } from "../../rule.ts";
import { ruleSpace } from "../../rule-space.ts";

export interface LikelyPatterns {
  count: number;
  /** Prior probabilities, descending. What they lack of 1 belongs to the patterns left out. */
  probabilities: Float64Array;
  /** Pattern p's answer to stimulus s is at s · count + p. */
  answers: Uint8Array;
}

interface Candidate {
  rule: ChainRule;
  probability: number;
}

const remembered = new LRUCache<string, LikelyPatterns>({
  maxSize: 128e6,
  sizeCalculation: ({ answers }) => 1000 + answers.length,
});

/**
 * At most `most` of the likeliest distinct answer patterns under the grammar. They are exact for a small table.
 * For a large one they come from a fixed sample of rules, with thresholds on a coarse grid so that like rules pool.
 */
export function likelyPatterns(stimuli: Stimuli, settings: GrammarSettings, most: number): LikelyPatterns {
  const forms = formsOf(settings, stimuli.features.length);
  const key = `${stimuli.id} ${forms.longestFlat} ${forms.nestedShare} ${most}`;
  const found = remembered.get(key) ?? findLikeliest(stimuli, forms, most);
  remembered.set(key, found);
  return found;
}

function findLikeliest(stimuli: Stimuli, forms: Forms, most: number): LikelyPatterns {
  const { levels, patterns } = ruleSpace(stimuli);
  const candidates = patterns?.covers(forms)
    ? patterns.rules.map((rule, pattern) => ({ rule, probability: patterns.probability(pattern, forms) }))
    : sampled(stimuli, levels, forms);
  const kept = candidates
    .filter(({ probability }) => probability > 0)
    .sort((a, b) => b.probability - a.probability)
    .slice(0, most);
  const rules = kept.map(({ rule }) => rule);
  const probabilities = Float64Array.from(kept, ({ probability }) => probability);
  return { count: kept.length, probabilities, answers: answersOf(rules, stimuli) };
}

const SAMPLE = 2000;
/** Two rules count as one if they agree on this many stimuli, spread over the table. */
const PROBES = 256;

function sampled(stimuli: Stimuli, levels: Levels[], forms: Forms): Candidate[] {
  const grammar = new Grammar(levels, forms, randomStream(0, "likely patterns"));
  const probeCount = Math.min(PROBES, stimuli.count);
  const probes = times(probeCount, (probe) => Math.floor((probe * stimuli.count) / probeCount));
  const rules = times(SAMPLE, () => plainForm(grammar.rule(), levels));
  const alike = groupBy(rules, (rule) => String.fromCharCode(...probes.map((probe) => rule.says(stimuli, probe))));
  return [...alike.values()].map((group) => ({ rule: group[0], probability: group.length / SAMPLE }));
}

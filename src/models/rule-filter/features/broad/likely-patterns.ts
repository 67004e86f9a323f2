import { groupBy, times } from "../../../../common/lists.ts";
import type { Stimuli } from "../../../../experiment/data-set.ts";
import { randomStream } from "../../../../stats/random.ts";
import { type Forms, formsOf, Grammar, type GrammarSettings } from "../../grammar.ts";
import { plainForm } from "../../plain-form.ts";
import { answersOf } from "../../rule.ts";
import { ruleSpace } from "../../rule-space.ts";
import { type Candidate, listedCandidates, probesOf } from "../candidates.ts";

export interface LikelyPatterns {
  count: number;
  /** Prior probabilities, descending. What they lack of 1 belongs to the patterns left out. */
  probabilities: Float64Array;
  /** Pattern p's answer to stimulus s is at s · count + p. */
  answers: Uint8Array;
}

/**
 * At most `most` of the likeliest distinct answer patterns under the grammar, and no more than cover `mass`. They are
 * exact for a small table. For a large one they come from a fixed sample of rules, with thresholds on a coarse grid so
 * that like rules pool.
 */
export function likelyPatterns(
  stimuli: Stimuli,
  settings: GrammarSettings,
  most: number,
  mass = Infinity,
): LikelyPatterns {
  const forms = formsOf(settings, stimuli.features.length);
  const candidates = listedCandidates(stimuli, forms) ?? sampled(stimuli, forms);
  const kept: Candidate[] = [];
  let covered = 0;
  for (const candidate of candidates.sort((a, b) => b.probability - a.probability)) {
    if (kept.length >= most || covered >= mass) break;
    kept.push(candidate);
    covered += candidate.probability;
  }
  const rules = kept.map(({ rule }) => rule);
  const probabilities = Float64Array.from(kept, ({ probability }) => probability);
  return { count: kept.length, probabilities, answers: answersOf(rules, stimuli) };
}

const SAMPLE = 2000;

/** Two rules count as one if they agree on the probes. */
function sampled(stimuli: Stimuli, forms: Forms): Candidate[] {
  const { levels } = ruleSpace(stimuli);
  const grammar = new Grammar(levels, forms, randomStream(0, "likely patterns"));
  const probes = probesOf(stimuli);
  const rules = times(SAMPLE, () => plainForm(grammar.rule(), levels));
  const alike = groupBy(rules, (rule) => String.fromCharCode(...probes.map((probe) => rule.says(stimuli, probe))));
  return [...alike.values()].map((group) => ({ rule: group[0], probability: group.length / SAMPLE }));
}

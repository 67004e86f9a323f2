import { times } from "../../../common/lists.ts";
import type { Trials } from "../../../experiment/data-set.ts";
import { randomStream } from "../../../stats/random.ts";
import { ascendingOrder } from "../../../stats/ranks.ts";
import { systematicResample } from "../../../stats/resample.ts";
import type { ChainFilter } from "../chain-filter.ts";
import { type Forms, Grammar, type Levels, NESTED_SIZE, overForms } from "../grammar.ts";
import { moveThresholds, replaceCondition } from "../kernels.ts";
import { answersOf, type Chain, type ChainRule, type Draft } from "../rule.ts";
import { Cells, NO_CELL } from "./cells.ts";
import type { KindList, Kinds } from "./kinds.ts";
import { usefulness } from "./outlook.ts";

const KEPT = 3000;
const ROUNDS = 6;
const TRIES = 4000;

/** Where rules are too many to list: the cells that best explain one person's responses, found by varying good ones. */
export function promisingCells(trials: Trials, levels: Levels[], forms: Forms): Kinds<ChainFilter> {
  const random = randomStream(0, "promising cells");
  const grammar = new Grammar(levels, forms, random);
  const cells = new Cells(levels);
  const middleOf = (cell: number): ChainRule => cells.ruleIn(cell, () => 0.5);
  const formCount = levels.length + 1;
  const chancesOf = (cell: number): number[] => cells.chancesOf(cell, formCount);
  const listOf = (some: number[]): KindList => ({
    count: some.length,
    chances: some.map(chancesOf),
    answers: answersOf(some.map(middleOf), trials.stimuli),
  });

  const seen = new Set([NO_CELL]);
  let kept: number[] = [];
  let tries = times(TRIES, () => cells.cellOf(grammar.draft()));
  for (let round = 0; round < ROUNDS; round++) {
    const fresh = [...new Set(tries)].filter((cell) => !seen.has(cell));
    for (const cell of fresh) seen.add(cell);
    const candidates = [...kept, ...fresh.filter((cell) => overForms(chancesOf(cell), forms) > 0)];
    if (candidates.length === 0) break;
    const scores = usefulness(trials, listOf(candidates), forms);
    kept = Array.from(ascendingOrder(scores).subarray(-KEPT), (at) => candidates[at]);
    const parents = systematicResample(scores.map(Math.sqrt), TRIES, random);
    tries = Array.from(parents, (parent) => cells.cellOf(varied(middleOf(candidates[parent]), grammar)));
  }

  const kindOf = new Map(kept.map((cell, kind) => [cell, kind]));
  return {
    ...listOf(kept),
    formCount,
    kindAt: (learner, slot) => kindOf.get(cells.cellOf(learner.draftAt(slot))) ?? kept.length,
    plant: (learner, slot, kind) =>
      learner.setRule(
        slot,
        cells.ruleIn(kept[kind], () => learner.traits.random.uniform()),
      ),
  };
}

/** With its thresholds moved a little, or with a condition replaced, added or dropped. */
function varied(rule: Draft, grammar: Grammar): Chain {
  const { random } = grammar;
  const { links, category } = rule;
  const choice = random.uniform();
  if (choice < 0.5) return moveThresholds(rule, grammar, (range) => 0.05 * range);
  if (choice < 0.7) return replaceCondition(rule, grammar);
  if (links.length === NESTED_SIZE) return { links: links.toSpliced(random.below(NESTED_SIZE), 1), category };
  const added = { ...links[0] };
  grammar.redraw(added, grammar.anyFeature(), random.uniform() < 0.5);
  return { links: random.shuffle([...links]).toSpliced(random.below(links.length), 0, added), category };
}

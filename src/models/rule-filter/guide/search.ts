import { times } from "../../../common/lists.ts";
import type { Trials } from "../../../experiment/data-set.ts";
import { randomStream } from "../../../stats/random.ts";
import { ascendingOrder } from "../../../stats/ranks.ts";
import { systematicResample } from "../../../stats/resample.ts";
import type { ChainFilter } from "../chain-filter.ts";
import { type Forms, Grammar, type Levels, NESTED_SIZE, overForms } from "../grammar.ts";
import { moveThresholds, replaceCondition } from "../kernels.ts";
import type { Chain, Draft } from "../rule.ts";
import { Cells, NO_CELL } from "./cells.ts";
import type { Habits } from "./habits.ts";
import type { KindList, Kinds } from "./kinds.ts";
import { usefulness } from "./outlook.ts";

const ROUNDS = 16;
/** For each cell that goes on to the next round: how many are tried in a round, and how many are kept in the end. */
const TRIED = 3;
const KEPT = 4;
/** Parents are chosen by this power of their score, so that the rules of one stretch do not crowd out another's. */
const GREED = 0.4;
const HABITS: Habits = { noise: 0.1, switchIfRight: 0.02, switchIfWrong: 0.08 };

interface Find {
  cell: number;
  chances: number[];
  score: number;
}

/** Where rules are too many to list: the cells that best explain one person's responses. */
export function promisingCells(trials: Trials, levels: Levels[], forms: Forms): Kinds<ChainFilter> {
  const cells = new Cells(levels);
  const kept = search(trials, cells, new Grammar(levels, forms, randomStream(0, "promising cells")));
  const kindOf = new Map(kept.map(({ cell }, kind) => [cell, kind]));
  return {
    ...listOf(kept, cells, trials),
    formCount: cells.formCount,
    kindAt: (learner, slot) => kindOf.get(cells.cellOf(learner.draftAt(slot))) ?? kept.length,
    plant: (learner, slot, kind) =>
      learner.setRule(
        slot,
        cells.ruleIn(kept[kind].cell, () => learner.traits.random.uniform()),
      ),
  };
}

/** Varies good rules, round by round. A longer session has more of them. */
function search(trials: Trials, cells: Cells, grammar: Grammar): Find[] {
  const { forms, random } = grammar;
  const breadth = 1000 + 2 * trials.shown.length;
  const seen = new Set([NO_CELL]);
  const finds: Find[] = [];
  let leaders: Find[] = [];
  let tries = times(TRIED * breadth, () => cells.cellOf(grammar.draft()));
  for (let round = 0; round < ROUNDS; round++) {
    const fresh = [...new Set(tries)]
      .filter((cell) => !seen.has(cell))
      .map((cell) => ({ cell, chances: cells.chancesOf(cell), score: 0 }))
      .filter(({ chances }) => overForms(chances, forms) > 0);
    if (fresh.length === 0) break;
    for (const { cell } of fresh) seen.add(cell);
    finds.push(...fresh);

    const candidates = [...leaders, ...fresh];
    const scores = usefulness(trials, listOf(candidates, cells, trials), forms, HABITS);
    for (const [at, find] of candidates.entries()) find.score = scores[at];
    leaders = bestOf(candidates, breadth);
    const appeals = scores.map((score) => score ** GREED);
    tries = Array.from(systematicResample(appeals, TRIED * breadth, random), (parent) => {
      const middle = cells.ruleIn(candidates[parent].cell, () => 0.5);
      return cells.cellOf(varied(middle, grammar));
    });
  }
  return bestOf(finds, KEPT * breadth);
}

function bestOf(finds: Find[], count: number): Find[] {
  return Array.from(ascendingOrder(finds.map(({ score }) => score)).subarray(-count), (at) => finds[at]);
}

function listOf(finds: Find[], cells: Cells, { stimuli }: Trials): KindList {
  const numbers = finds.map(({ cell }) => cell);
  return {
    count: finds.length,
    chances: finds.map(({ chances }) => chances),
    answers: cells.answersOf(numbers, stimuli),
  };
}

/** With its thresholds moved a little, or with a condition replaced, added or dropped. Now and then, a new rule. */
function varied(rule: Draft, grammar: Grammar): Chain {
  const { random } = grammar;
  const { links, category } = rule;
  const choice = random.uniform();
  if (choice < 0.5) return moveThresholds(rule, grammar, (range) => 0.05 * range);
  if (choice < 0.65) return replaceCondition(rule, grammar);
  if (choice < 0.8) return grammar.draft();
  if (links.length === NESTED_SIZE) return { links: links.toSpliced(random.below(NESTED_SIZE), 1), category };
  const added = { ...links[0] };
  grammar.redraw(added, grammar.anyFeature(), random.uniform() < 0.5);
  return { links: random.shuffle([...links]).toSpliced(random.below(links.length), 0, added), category };
}

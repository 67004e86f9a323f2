import { expect, test } from "vitest";
import { groupBy, times } from "../../../src/common/lists.ts";
import { createStimuli } from "../../../src/experiment/categorization/stimuli.ts";
import { Grammar, levelsOf, overForms } from "../../../src/models/rule-filter/grammar.ts";
import { Cells, NO_CELL } from "../../../src/models/rule-filter/guide/cells.ts";
import { answersOf } from "../../../src/models/rule-filter/rule.ts";
import { mean, sum } from "../../../src/stats/describe.ts";
import { randomStream } from "../../../src/stats/random.ts";
import { continuousStimuli } from "../../support/filter.ts";

const FORMS = { longestFlat: 3, nestedShare: 0.4 };
/** Uneven gaps, so that steps differ in width, and a feature with two values. */
const UNEVEN = createStimuli(
  ["a", "b", "c"],
  [0, 1, 4].flatMap((a) => [0, 3, 4].flatMap((b) => [0, 1].map((c) => [a, b, c]))),
);

function drawn(stimuli, count) {
  const levels = levelsOf(stimuli);
  const grammar = new Grammar(levels, FORMS, randomStream(1));
  return { cells: new Cells(levels), rules: times(count, () => grammar.rule()) };
}

test("a cell's chance is how often the grammar draws its rules", () => {
  const { cells, rules } = drawn(UNEVEN, 400_000);
  const found = [...groupBy(rules, (rule) => cells.cellOf(rule))].map(([cell, own]) => ({
    count: own.length,
    expected: rules.length * overForms(cells.chancesOf(cell), FORMS),
  }));
  expect(sum(found.map(({ expected }) => expected)) / rules.length).toBeCloseTo(1, 3);
  const chiSquares = found.map(({ count, expected }) => (count - expected) ** 2 / expected);
  expect(mean(chiSquares)).toBeLessThan(1.15);
});

test("where each step is a gap between values, the rules of a cell answer alike", () => {
  const { cells, rules } = drawn(UNEVEN, 2000);
  const middles = rules.map((rule) => cells.ruleIn(cells.cellOf(rule), () => 0.5));
  expect(answersOf(middles, UNEVEN)).toEqual(answersOf(rules, UNEVEN));
});

test("a rule made in a cell is of that cell", () => {
  const random = randomStream(2);
  const { cells, rules } = drawn(continuousStimuli(16, 100, random), 2000);
  const numbers = rules.map((rule) => cells.cellOf(rule));
  expect(numbers.map((cell) => cells.cellOf(cells.ruleIn(cell, () => random.uniform())))).toEqual(numbers);
});

test.each([
  ["few values", UNEVEN],
  ["continuous features", continuousStimuli(16, 100, randomStream(3))],
])("with %s, a cell answers as the rule in its middle does", (_, stimuli) => {
  const { cells, rules } = drawn(stimuli, 500);
  const numbers = rules.map((rule) => cells.cellOf(rule));
  const middles = numbers.map((cell) => cells.ruleIn(cell, () => 0.5));
  expect(cells.answersOf(numbers, stimuli)).toEqual(answersOf(middles, stimuli));
});

test("a rule on a constant feature is of no cell", () => {
  const { cells, rules } = drawn(
    createStimuli(
      ["a", "b", "c"],
      [
        [0, 1, 0],
        [1, 1, 1],
      ],
    ),
    200,
  );
  for (const rule of rules)
    expect(cells.cellOf(rule) === NO_CELL).toBe(rule.links.some(({ feature }) => feature === 1));
});

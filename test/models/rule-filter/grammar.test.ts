import fc from "fast-check";
import { expect, test } from "vitest";
import { groupBy, times } from "../../../src/common/lists.ts";
import { createStimuli, featuresOf } from "../../../src/experiment/categorization/stimuli.ts";
import { likelyPatterns } from "../../../src/models/rule-filter/features/broad/likely-patterns.ts";
import { weightedRules } from "../../../src/models/rule-filter/filter.ts";
import { formsOf, Grammar, levelsOf } from "../../../src/models/rule-filter/grammar.ts";
import { plainForm } from "../../../src/models/rule-filter/plain-form.ts";
import { startFilter, startWithWholeRules } from "../../../src/models/rule-filter/start.ts";
import { printRule } from "../../../src/rules/print.ts";
import { holds } from "../../../src/rules/rule.ts";
import { sum } from "../../../src/stats/describe.ts";
import { randomStream } from "../../../src/stats/random.ts";
import { binaryStimuli, KRUSCHKE, SETTINGS } from "../../support/filter.ts";

const answersOf = (rule, stimuli) => times(stimuli.count, (s) => +holds(rule, featuresOf(stimuli, s))).join("");

function listed(stimuli, settings, most = Infinity) {
  const { count, probabilities, answers } = likelyPatterns(stimuli, settings, most);
  return new Map(times(count, (p) => [times(stimuli.count, (s) => answers[s * count + p]).join(""), probabilities[p]]));
}

const UNEVEN = createStimuli(
  ["a", "b", "constant"],
  [
    [0, 0, 5],
    [1, 1, 5],
    [10, 0, 5],
    [1, 0, 5],
  ],
);

test("a pattern's probability is what the grammar gives by hand", () => {
  // f1 AND f3 as a flat rule: k = 2 of three sizes, one of ten pairs, and 2 of its 16 spellings.
  const stimuli = binaryStimuli(5);
  const pattern = times(32, (s) => s & (s >> 2) & 1).join("");
  expect(listed(stimuli, { max_dims: 3, nested_prob: 0 }).get(pattern)).toBeCloseTo(1 / 3 / 10 / 8, 12);
  // a > t with t in (1, 10): one of three features, nine tenths of its range, and 2 of its 4 spellings.
  expect(listed(UNEVEN, { max_dims: 1, nested_prob: 0 }).get("0010")).toBeCloseTo(0.9 / 3 / 2, 12);
});

test.each([
  ["Kruschke's stimuli", KRUSCHKE, SETTINGS],
  ["flat rules of four conditions", binaryStimuli(4), { max_dims: 9, nested_prob: 0.1 }],
  ["uneven gaps and a constant feature", UNEVEN, { max_dims: 3, nested_prob: 0.6 }],
  ["one feature", createStimuli(["x"], [[1], [2], [4]]), SETTINGS],
])("both kinds of learner draw the listed patterns, for %s", (_, stimuli, settings) => {
  const exact = listed(stimuli, settings);
  expect(sum([...exact.values()])).toBeCloseTo(1, 10);
  const count = 10_000;
  for (const start of [startFilter, startWithWholeRules]) {
    const filter = start(
      "prior",
      { ...SETTINGS, ...settings, eps: 0.1, mu: 0, n_particles: count },
      stimuli,
      randomStream(1),
    );
    const drawn = groupBy(weightedRules(filter), ({ rule }) => answersOf(rule, stimuli));
    expect([...drawn.keys()].filter((pattern) => !exact.has(pattern))).toEqual([]);
    const chiSquared = sum(
      [...exact].map(([pattern, p]) => ((drawn.get(pattern)?.length ?? 0) - count * p) ** 2 / (count * p)),
    );
    expect(chiSquared).toBeLessThan(exact.size + 5 * Math.sqrt(2 * exact.size));
  }
});

test("a large table's likeliest patterns come from a sample, and are led by single conditions", () => {
  const random = randomStream(2);
  const stimuli = createStimuli(
    ["x", "y"],
    times(500, () => [random.uniform(), random.uniform()]),
  );
  const found = [...listed(stimuli, SETTINGS, 40).values()];
  expect(found).toHaveLength(40);
  expect(found).toEqual(found.toSorted((a, b) => b - a));
  // 28 patterns share the 3/8 of single conditions, and gain a little from longer rules.
  expect(sum(found.slice(0, 28))).toBeGreaterThan(0.37);
  expect(sum(found.slice(0, 28))).toBeLessThan(0.6);
});

test("a rule, its tree and its plain form all give the same answers", () => {
  const table = fc.uniqueArray(fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 3, maxLength: 3 }), {
    selector: String,
    minLength: 1,
  });
  const agree = fc.property(table, fc.nat(), (rows, seed) => {
    const stimuli = createStimuli(["a", "b", "c"], [[-4, -4, -4], ...rows]);
    const levels = levelsOf(stimuli);
    const rule = new Grammar(levels, formsOf({ max_dims: 3, nested_prob: 0.5 }, 3), randomStream(seed)).rule();
    const said = times(stimuli.count, (s) => rule.says(stimuli, s)).join("");
    const plain = plainForm(rule, levels).toRule();
    expect([answersOf(rule.toRule(), stimuli), answersOf(plain, stimuli)]).toEqual([said, said]);
    expect(printRule(plain, stimuli.features)).not.toContain("not");
  });
  fc.assert(agree, { seed: 1, numRuns: 300 });
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { times } from "../../../src/common/lists.ts";
import { createStimuli } from "../../../src/experiment/categorization/stimuli.ts";
import { likelyPatterns } from "../../../src/models/rule-filter/features/broad/likely-patterns.ts";
import { formsOf } from "../../../src/models/rule-filter/grammar.ts";
import { ruleSpace } from "../../../src/models/rule-filter/rule-space.ts";
import { Conditions } from "../../../src/models/rule-filter/session/conditions.ts";
import { SessionFilter } from "../../../src/models/rule-filter/session/session-filter.ts";
import { standInFor } from "../../../src/models/rule-filter/session/stand-in.ts";
import { startWithWholeRules } from "../../../src/models/rule-filter/start.ts";
import { mean, sd, sum } from "../../../src/stats/describe.ts";
import { randomStream } from "../../../src/stats/random.ts";
import { binaryStimuli, continuousDesign, continuousStimuli, kruschkeDesign, SETTINGS } from "../../support/filter.ts";

const ONE_RULE = { ...SETTINGS, eps: 0, mu: 0, n_particles: 1 };

function starter(session, values, random) {
  const { levels } = ruleSpace(session.stimuli);
  const traits = { conditions: new Conditions(session, levels), forms: formsOf(values, levels.length), values, random };
  return () => SessionFilter.start(traits);
}

function copied(learner, count) {
  if (count === 0) return learner;
  const copy = learner.copy();
  learner.release();
  return copied(copy, count - 1);
}

const answers = (learner, count) => times(count, () => Math.round(learner.predict()));

// biome-ignore format: a table
const UNEVEN = createStimuli(["a", "b"], [[0, 3], [1, 10], [1.5, 0], [7, 4], [10, 9], [4, 3], [7, 10]]);
const SOME_BINARY = createStimuli(
  binaryStimuli(4).features,
  [0, 3, 5, 6, 9, 14, 15].map((bits) => times(4, (feature) => (bits >> feature) & 1)),
);

test.each([
  ["unevenly spaced values", UNEVEN, {}],
  ["nested rules only", UNEVEN, { nested_prob: 1 }],
  ["no nested rules", UNEVEN, { nested_prob: 0 }],
  ["flat rules of up to four conditions", SOME_BINARY, { max_dims: 4, nested_prob: 0.4 }],
  [
    "a constant feature",
    createStimuli(
      ["a", "b"],
      [0, 1, 3, 4].map((value) => [value, 1]),
    ),
    {},
  ],
])("with %s, a rule follows the grammar however often it is copied", (_, stimuli, settings) => {
  const [values, draws] = [{ ...ONE_RULE, ...settings }, 20_000];
  const { count, probabilities, answers: table } = likelyPatterns(stimuli, values, Infinity);
  const start = starter({ stimuli, shown: times(stimuli.count, (at) => at) }, values, randomStream(1));
  for (const copies of [0, 12]) {
    const seen = new Map();
    for (let draw = 0; draw < draws; draw++) {
      let learner = start();
      const past = answers(learner, 2);
      learner = copied(learner, copies);
      const pattern = [...past, ...answers(learner, stimuli.count - 2)].join("");
      seen.set(pattern, (seen.get(pattern) ?? 0) + 1);
      learner.release();
    }
    const observed = times(count, (at) => seen.get(times(stimuli.count, (s) => table[s * count + at]).join("")) ?? 0);
    const chiSquare = sum(observed.map((n, at) => (n - draws * probabilities[at]) ** 2 / (draws * probabilities[at])));
    expect(sum(observed)).toBe(draws);
    expect(chiSquare).toBeLessThan(count + 4.5 * Math.sqrt(2 * count));
  }
});

test("a copy repeats every answer that its original gave, and may give others to new stimuli", () => {
  let differing = 0;
  const sizes = [fc.integer({ min: 1, max: 600 }), fc.integer({ min: 1, max: 16 }), fc.integer({ min: 1, max: 16 })];
  fc.assert(
    fc.property(...sizes, fc.nat(), (past, features, max_dims, seed) => {
      const random = randomStream(seed);
      const stimuli = continuousStimuli(features, past + 200, random);
      const shown = [...times(past, (at) => at), ...times(past + 200, (at) => at)];
      const original = starter({ stimuli, shown }, { ...ONE_RULE, max_dims }, random)();
      const given = answers(original, past);
      const copy = copied(original.copy(), 5);
      for (const learner of [original, copy]) expect(answers(learner, past)).toEqual(given);
      differing += +(answers(copy, 200).join() !== answers(original, 200).join());
    }),
    { seed: 1, numRuns: 100 },
  );
  expect(differing).toBeGreaterThan(20);
});

test.each([
  { eps: 0.1, mu: 0.03, n_particles: 20 },
  { eps: 0.02, mu: 0.9, n_particles: 6 },
  { eps: 0, mu: 0.1, n_particles: 3 },
])("it learns as the simulator's learner does, copied or not, at %o", (given) => {
  const [values, random, count] = [{ ...SETTINGS, ...given }, randomStream(2), 3000];
  const { category, ...session } = continuousDesign(2, 70, random);
  const sit = (first, copies) => {
    let learner = first;
    const chances = session.shown.map((stimulus, trial) => {
      const chance = learner.predict(stimulus);
      if (trial % 9 > 0) learner.learn(stimulus, category[trial]);
      learner = copied(learner, copies);
      return chance;
    });
    learner.release();
    return chances;
  };
  const wanted = times(count, () => sit(startWithWholeRules("prior", values, session.stimuli, random), 0));
  const start = starter(session, values, random);
  for (const copies of [0, 1]) {
    const found = times(count, () => sit(start(), copies));
    // The product with an earlier trial's chance shows how long rules last.
    for (const of of [(row, trial) => row[trial], (row, trial) => row[trial] * row[Math.max(0, trial - 5)]]) {
      const errors = session.shown.map((trial) => {
        const [a, b] = [wanted, found].map((rows) => rows.map((row) => of(row, trial)));
        return (mean(a) - mean(b)) / (Math.hypot(sd(a), sd(b)) / Math.sqrt(count));
      });
      expect(Math.max(...errors.map(Math.abs))).toBeLessThan(4.2);
    }
  }
});

test("it stands in for restless learners whose rules are too many to list and mutate into fresh ones", () => {
  const random = randomStream(3);
  const settings = { ...SETTINGS, mutation: "prior" };
  const session = continuousDesign(2, 100, random);
  expect(standInFor(session, settings).suits({ mu: 0.02, n_particles: 20 })).toBe(true);
  expect(standInFor(session, settings).suits({ mu: 0.02, n_particles: 2 })).toBe(false);
  expect(standInFor(session, { ...settings, mutation: "threshold" })).toBeUndefined();
  expect(standInFor(kruschkeDesign(8, random), settings)).toBeUndefined();
});

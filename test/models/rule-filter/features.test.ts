import { expect, test } from "vitest";
import { createStimuli } from "../../../src/experiment/categorization/stimuli.ts";
import { filterFeatures } from "../../../src/models/rule-filter/features/features.ts";
import { Observers } from "../../../src/models/rule-filter/features/observers.ts";
import { segmentsOf } from "../../../src/models/rule-filter/features/segments.ts";
import { likelyPatterns } from "../../../src/models/rule-filter/likely-patterns.ts";
import { sum } from "../../../src/stats/describe.ts";
import { randomStream } from "../../../src/stats/random.ts";

const GRAMMAR = { max_dims: 2, nested_prob: 0.25 };
const stimuli = createStimuli(
  ["a", "b"],
  [
    [1, 1],
    [1, 2],
    [2, 3],
    [3, 1],
    [3, 3],
  ],
);
const patterns = likelyPatterns(stimuli, GRAMMAR, 256);

/** Mostly "a > 1.5", with slips, missed responses and trials without feedback. */
function person(length, table = stimuli) {
  const random = randomStream(length);
  const shown = Array.from({ length }, () => random.below(table.count));
  const label = (stimulus) => Number(table.values[2 * stimulus] > 1.5);
  const response = shown.map((stimulus) => (random.bernoulli(0.1) ? -1 : label(stimulus) ^ random.bernoulli(0.2)));
  return {
    kind: "trials",
    stimuli: table,
    shown,
    response,
    feedback: shown.map((stimulus) => (random.bernoulli(0.1) ? -1 : label(stimulus))),
  };
}

/** The two limits with a closed form: one rule is followed through the responses, and countless through the feedback. */
function exactScore({ shown, response, feedback }, eps, mu, followed) {
  let weights = [...patterns.probabilities];
  let score = 0;
  for (const [trial, stimulus] of shown.entries()) {
    const weighed = (label) =>
      weights.map((weight, p) => weight * (patterns.answers[stimulus * patterns.count + p] === label ? 1 - eps : eps));
    if (response[trial] >= 0) score += Math.log(2 * sum(weighed(response[trial])));
    if (followed[trial] >= 0) weights = weighed(followed[trial]).map((weight, _, all) => weight / sum(all));
    if (feedback[trial] >= 0) weights = weights.map((weight, p) => (1 - mu) * weight + mu * patterns.probabilities[p]);
  }
  return score;
}

test("observers are exact for one rule and for unlimited capacity", () => {
  const anchors = Array.from({ length: 16 }, (_, k) => [0.02 + 0.02 * k, k % 2 ? 1 : 1e12, 0.3 / (k + 1)]);
  const data = person(60);
  const scores = new Observers({ anchors, segments: segmentsOf(60), patternsOf: () => patterns }).score(data);
  for (const [k, [eps, capacity, mu]] of anchors.entries()) {
    const total = sum(scores.filter((_, i) => i % 16 === k));
    expect(total).toBeCloseTo(exactScore(data, eps, mu, capacity === 1 ? data.response : data.feedback), 2);
  }
});

test.each([1, 9, 64, 2000])("%i trials give finite inputs that do not depend on what was encoded before", (length) => {
  const random = randomStream(2);
  const continuous = createStimuli(
    ["a", "b"],
    Array.from({ length: 500 }, () => [3 * random.uniform(), random.uniform()]),
  );
  const encoding = filterFeatures(GRAMMAR, length);
  const [before, other, after] = [stimuli, continuous, stimuli].map((table) => {
    const inputs = new Float32Array(encoding.shape[0]);
    encoding.encode(person(length, table), inputs, 0);
    return inputs;
  });
  expect([...before, ...other].every(Number.isFinite)).toBe(true);
  expect(after).toEqual(before);
});

import { describe, expect, test } from "vitest";
import { createStimuli } from "../../../src/experiment/categorization/stimuli.ts";
import { broadFeatures } from "../../../src/models/rule-filter/features/broad/features.ts";
import { likelyPatterns } from "../../../src/models/rule-filter/features/broad/likely-patterns.ts";
import { segmentsOf } from "../../../src/models/rule-filter/features/broad/segments.ts";
import { ruleClusters } from "../../../src/models/rule-filter/features/narrow/clusters.ts";
import { narrowFeatures } from "../../../src/models/rule-filter/features/narrow/features.ts";
import { Observers, PARTS } from "../../../src/models/rule-filter/features/observers.ts";
import { formsOf } from "../../../src/models/rule-filter/grammar.ts";
import { mean, sum } from "../../../src/stats/describe.ts";
import { randomStream } from "../../../src/stats/random.ts";
import { encoded } from "../../support/encoded.ts";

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
const continuous = (() => {
  const random = randomStream(2);
  return createStimuli(
    ["a", "b"],
    Array.from({ length: 500 }, () => [3 * random.uniform(), random.uniform()]),
  );
})();
const FORMS = formsOf(GRAMMAR, 2);
const labelOf = (table, stimulus) => Number(table.values[2 * stimulus] > 1.5);
const leanings = (table) =>
  Float64Array.from({ length: table.count }, (_, s) => (2 * labelOf(table, s) - 1) / table.count);
const likely = likelyPatterns(stimuli, GRAMMAR, 256);
const patterns = { ...likely, parts: likely.answers.map((answer) => answer * PARTS) };
const clusters = ruleClusters(continuous, leanings(continuous), FORMS);

/** Mostly "a > 1.5", with slips, missed responses and trials without feedback. */
function person(length, table = stimuli) {
  const random = randomStream(length);
  const shown = Array.from({ length }, () => random.below(table.count));
  const label = (stimulus) => labelOf(table, stimulus);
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
function exactScore({ count, probabilities, parts }, { shown, response, feedback }, eps, mu, followed) {
  let weights = [...probabilities];
  let score = 0;
  for (const [trial, stimulus] of shown.entries()) {
    const weighed = (label) =>
      weights.map((weight, p) => {
        const missing = Math.abs(label - parts[stimulus * count + p] / PARTS);
        return weight * ((1 - missing) * (1 - eps) + missing * eps);
      });
    if (response[trial] >= 0) score += Math.log(2 * sum(weighed(response[trial])));
    if (followed[trial] >= 0) weights = weighed(followed[trial]).map((weight, _, all) => weight / sum(all));
    if (feedback[trial] >= 0) weights = weights.map((weight, p) => (1 - mu) * weight + mu * probabilities[p]);
  }
  return score;
}

test.each([
  ["patterns", stimuli, patterns],
  ["clusters", continuous, clusters],
])("observers of %s are exact for one rule and for unlimited capacity", (_, table, tracked) => {
  const anchors = Array.from({ length: 32 }, (_, k) => [0.02 + 0.01 * k, k % 2 ? 1 : 1e12, 0.3 / (k + 1)]);
  const data = person(60, table);
  const { ofTrial, count } = segmentsOf(60);
  const scores = new Observers({ anchors, segmentOfTrial: ofTrial, patternsOf: () => tracked }).score(data);
  for (const [k, [eps, capacity, mu]] of anchors.entries()) {
    const total = sum(scores.filter((_, i) => i % 16 === k % 16 && Math.floor(i / (16 * count)) === k >> 4));
    expect(total).toBeCloseTo(exactScore(tracked, data, eps, mu, capacity === 1 ? data.response : data.feedback), 2);
  }
});

/** The forward algorithm for one rule that is overthrown, by a rule that favours the feedback 4 to 1. */
function leaderScore({ count, probabilities, parts }, { shown, response, feedback }, [noise, ifRight, ifWrong]) {
  let [weights, score] = [[...probabilities], 0];
  for (const [trial, stimulus] of shown.entries()) {
    const agrees = (p, label) => parts[stimulus * count + p] / PARTS === label;
    if (response[trial] >= 0) {
      const joint = weights.map((weight, p) => weight * (agrees(p, response[trial]) ? 1 - noise : noise));
      score += Math.log((2 * sum(joint)) / sum(weights));
      weights = joint.map((weight) => weight / sum(joint));
    }
    if (feedback[trial] < 0) continue;
    const lost = weights.map((weight, p) => weight * (agrees(p, feedback[trial]) ? ifRight : ifWrong));
    const fresh = sum(lost);
    weights = weights.map((w, p) => w - lost[p] + fresh * probabilities[p] * (agrees(p, feedback[trial]) ? 1.6 : 0.4));
  }
  return score;
}

test("leaders follow the forward algorithm, and leave the other observers as they are", () => {
  const anchors = Array.from({ length: 16 }, (_, k) => [0.1, 1 + k, 0.05]);
  const leaders = Array.from({ length: 16 }, (_, k) => [0.03 + 0.02 * k, 0.05 / (k + 1), 0.4 / (k + 1)]);
  const data = person(60, stimuli);
  const options = { anchors, segmentOfTrial: data.shown.map(() => 0), patternsOf: () => patterns };
  const scores = [...new Observers({ ...options, leaders }).score(data)];
  expect(scores.slice(0, 16)).toEqual([...new Observers(options).score(data)]);
  expect(scores.slice(16)).toEqual(leaders.map((leader) => expect.closeTo(leaderScore(patterns, data, leader), 2)));
});

const sharesForOne = ({ count, probabilities, parts }, table) =>
  Array.from({ length: table.count }, (_, s) => sum(probabilities.map((p, c) => (p * parts[s * count + c]) / PARTS)));

test("clusters keep the prior's chance of answering 1 to each stimulus", () => {
  expect(sharesForOne(ruleClusters(stimuli, leanings(stimuli), FORMS), stimuli)).toEqual(
    sharesForOne(patterns, stimuli).map((share) => expect.closeTo(share, 2)),
  );
});

test("rules that fit the feedback get finer clusters than their opposites", () => {
  const accuracies = Array.from({ length: clusters.count }, (_, c) =>
    mean(
      Array.from({ length: 500 }, (_, s) =>
        Math.abs(1 - labelOf(continuous, s) - clusters.parts[s * clusters.count + c] / PARTS),
      ),
    ),
  );
  expect(Math.max(...accuracies)).toBeGreaterThan(0.97);
  expect(accuracies.filter((share) => share > 0.7).length).toBeGreaterThan(
    5 * accuracies.filter((share) => share < 0.3).length,
  );
});

const SETTINGS = { ...GRAMMAR, resample_threshold: 0.5, mutation: "prior" };
const ENCODINGS = {
  narrow: (longest) => narrowFeatures(SETTINGS, { longest, leanings, stimulusSets: [stimuli] }),
  panelled: (longest) =>
    narrowFeatures(SETTINGS, { longest, leanings, stimulusSets: [continuous], listedTrials: 200_000 }),
  broad: (longest) => broadFeatures(GRAMMAR, longest),
};

describe.each(Object.keys(ENCODINGS))("the %s inputs", (scope) => {
  test.each([1, 9, 64, 2000])("of %i trials are finite, and do not depend on what was encoded before", (length) => {
    const encoding = ENCODINGS[scope](length);
    const [before, other, after] = [stimuli, continuous, stimuli].map((table) =>
      encoded(encoding, person(length, table)),
    );
    expect([...before, ...other].every(Number.isFinite)).toBe(true);
    expect(after).toEqual(before);
  });
});

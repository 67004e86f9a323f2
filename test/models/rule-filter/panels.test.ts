import fc from "fast-check";
import { expect, test } from "vitest";
import { times } from "../../../src/common/lists.ts";
import { Panels } from "../../../src/models/rule-filter/features/narrow/panels.ts";
import { sum } from "../../../src/stats/describe.ts";
import { randomStream } from "../../../src/stats/random.ts";
import { logistic, logit } from "../../../src/stats/special.ts";

const MEMBERS = 64;
const ANCHORS = [
  [0.03, 1, 0],
  [0.2, 1, 0],
];

/** Scripted learners, whose chances lie on the sixteen levels. Each keeps to one level for a stimulus. */
const chanceOf = (eps, member, stimulus) =>
  logistic(logit(eps) * (1 - (2 * ((member * (stimulus + 1) + (member >> 4)) % 16)) / 15));

function scriptedPanels() {
  let started = 0;
  const start = ([eps]) => {
    const member = started++ % MEMBERS;
    return { predict: (stimulus) => chanceOf(eps, member, stimulus), learn() {} };
  };
  return { panels: new Panels({ anchors: ANCHORS, members: MEMBERS, start }), started: () => started };
}

function session(length, seed) {
  const random = randomStream(seed);
  const shown = times(length, () => random.below(5));
  const response = shown.map((stimulus) => (random.bernoulli(0.1) ? -1 : random.bernoulli(chanceOf(0.2, 7, stimulus))));
  return { stimuli: { id: "table" }, shown, feedback: shown.map(() => 0), response };
}

/** Half of the weight is spread evenly after every 20 trials. */
function forwardScore({ shown, response }, eps) {
  let weights = times(MEMBERS, () => 1 / MEMBERS);
  let score = 0;
  for (const [trial, stimulus] of shown.entries()) {
    if (trial % 20 === 0) weights = weights.map((weight) => 0.5 * weight + 0.5 / MEMBERS);
    if (response[trial] < 0) continue;
    weights = weights.map((weight, member) => weight * Math.abs(1 - response[trial] - chanceOf(eps, member, stimulus)));
    const chance = sum(weights);
    score += Math.log(2 * chance);
    weights = weights.map((weight) => weight / chance);
  }
  return score;
}

test("a panel's score is the forward algorithm's, to within rounding", () => {
  const { panels } = scriptedPanels();
  const agrees = (length, seed) => {
    const trials = session(length, seed);
    const scores = panels.score(trials);
    for (const [at, [eps]] of ANCHORS.entries()) {
      expect(Math.abs(scores[at] - forwardScore(trials, eps))).toBeLessThan(0.1 + 0.006 * length);
    }
  };
  fc.assert(fc.property(fc.integer({ min: 1, max: 130 }), fc.nat(), agrees), { seed: 1, numRuns: 40 });
});

test("responses that every member finds as surprising as can be still get their score", () => {
  const start = ([eps]) => ({ predict: () => eps, learn() {} });
  const trials = { ...session(2000, 1), response: times(2000, () => 1) };
  const [score] = new Panels({ anchors: ANCHORS, members: 256, start }).score(trials);
  expect(score / 2000).toBeCloseTo(Math.log(2 * 0.03), 2);
});

test("a session is simulated once, whatever the responses, and again for other feedback", () => {
  const { panels, started } = scriptedPanels();
  const trials = session(30, 1);
  panels.score(trials);
  panels.score({ ...trials, shown: [...trials.shown], response: session(30, 2).response });
  expect(started()).toBe(2 * MEMBERS);
  panels.score({ ...trials, feedback: trials.feedback.with(3, 1) });
  expect(started()).toBe(4 * MEMBERS);
});

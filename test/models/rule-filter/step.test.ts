import fc from "fast-check";
import { expect, test } from "vitest";
import { times } from "../../../src/common/lists.ts";
import { runSession } from "../../../src/experiment/categorization/session.ts";
import { featuresOf } from "../../../src/experiment/categorization/stimuli.ts";
import { weightedRules, weightsOf } from "../../../src/models/rule-filter/filter.ts";
import { KERNELS, topSlots } from "../../../src/models/rule-filter/kernels.ts";
import { startFilter, startWithWholeRules } from "../../../src/models/rule-filter/start.ts";
import { loadStep } from "../../../src/models/rule-filter/step.ts";
import { holds } from "../../../src/rules/rule.ts";
import { mean, sum } from "../../../src/stats/describe.ts";
import { randomStream } from "../../../src/stats/random.ts";
import {
  binaryStimuli,
  continuousStimuli,
  filterModel,
  KRUSCHKE,
  kruschkeDesign,
  SETTINGS,
} from "../../support/filter.ts";

const random = randomStream(1);
const whole = (values, kernel = "prior", stimuli = KRUSCHKE) =>
  startWithWholeRules(kernel, { ...SETTINGS, eps: 0.1, mu: 0, ...values }, stimuli, random);
const rulesOf = (filter) => times(filter.size, (slot) => filter.ruleAt(slot));
const textsOf = (filter) => rulesOf(filter).map((rule) => JSON.stringify(rule));

test("the vote and the weights follow the formulas", () => {
  const filter = whole({ n_particles: 7, eps: 0.2, resample_threshold: 0 });
  let weights = times(7, () => 1 / 7);
  for (const [stimulus, feedback] of [
    [0, 1],
    [5, 0],
    [5, 1],
    [7, 1],
  ]) {
    const says = rulesOf(filter).map((rule) => rule.says(KRUSCHKE, stimulus));
    expect(filter.predict(stimulus)).toBeCloseTo(0.2 + 0.6 * sum(weights.map((w, i) => w * says[i])), 12);
    filter.learn(stimulus, feedback);
    const raw = weights.map((w, i) => w * (says[i] === feedback ? 0.8 : 0.2));
    weights = raw.map((w) => w / sum(raw));
    expect(weightsOf(filter)).toEqual(weights.map((w) => expect.closeTo(w, 12)));
  }
});

test("the vote is that of the rules read back, for up to 16 features and conditions, and through resampling", () => {
  const sizes = [1, 2, 3, 5, 16].map((size) => fc.constant(size));
  const agree = fc.property(
    fc.oneof(...sizes),
    fc.oneof(...sizes),
    fc.constantFrom(...Object.keys(KERNELS)),
    (features, max_dims, kernel) => {
      const stimuli = continuousStimuli(features, 40, random);
      const filter = whole({ n_particles: 9, mu: 0.2, sigma: 2, max_dims }, kernel, stimuli);
      for (let stimulus = 0; stimulus < stimuli.count; stimulus++) {
        const votes = weightedRules(filter).map(
          ({ rule, weight }) => weight * holds(rule, featuresOf(stimuli, stimulus)),
        );
        expect(filter.predict(stimulus)).toBeCloseTo(0.1 + 0.8 * sum(votes), 12);
        filter.learn(stimulus, random.below(2));
      }
    },
  );
  fc.assert(agree, { seed: 1, numRuns: 60 });
});

test("at eps 0, weights are reset when every rule has been wrong, and probabilities stay inside their limits", () => {
  const filter = whole({ n_particles: 1, eps: 0 });
  const says = filter.ruleAt(0).says(KRUSCHKE, 0);
  filter.learn(0, 1 - says);
  expect(weightsOf(filter)).toEqual([1]);
  expect(filter.predict(0)).toBe(says ? 1 - 1e-9 : 1e-9);
});

test("two rules are never resampled", () => {
  for (const eps of [0, 0.01, 0.3]) {
    const filter = whole({ n_particles: 2, eps });
    const before = rulesOf(filter);
    runSession(filter, kruschkeDesign(30, random), random);
    expect(rulesOf(filter)).toEqual(before);
  }
});

test("resampling is multinomial", () => {
  // With k rules of equal weight left, each has no copy with probability (1 − 1/k)^N. Lower-variance schemes keep all.
  const filter = whole({ n_particles: 10_000, eps: 0, resample_threshold: 1 });
  const right = rulesOf(filter).filter((rule) => rule.says(KRUSCHKE, 0) === 1).length;
  filter.learn(0, 1);
  expect(rulesOf(filter).every((rule) => rule.says(KRUSCHKE, 0) === 1)).toBe(true);
  expect(1 - new Set(textsOf(filter)).size / right).toBeCloseTo((1 - 1 / right) ** 10_000, 1.7);
});

test.each([0, 0.002, 0.05, 0.6, 1])("each rule mutates with probability %s, and keeps its weight", (mu) => {
  const filter = whole({ n_particles: 500, mu, resample_threshold: 0 });
  const shares = times(60, (trial) => {
    filter.reweigh(trial % 8, trial % 2);
    const [rules, weights] = [textsOf(filter), weightsOf(filter)];
    filter.renew();
    expect(weightsOf(filter)).toEqual(weights);
    return mean(textsOf(filter).map((rule, slot) => +(rule !== rules[slot])));
  });
  expect(Math.abs(mean(shares) - mu)).toBeLessThanOrEqual(4 * Math.sqrt((mu * (1 - mu)) / 30_000));
});

test("a copy starts alike and goes its own way", () => {
  const filter = startFilter("prior", { ...SETTINGS, eps: 0.1, mu: 0.3, n_particles: 40 }, KRUSCHKE, random);
  const [copy, before] = [filter.copy(), rulesOf(filter)];
  expect(rulesOf(copy)).toEqual(before);
  copy.learn(0, 1);
  expect(rulesOf(filter)).toEqual(before);
  filter.learn(0, 1);
  expect(rulesOf(filter)).not.toEqual(rulesOf(copy));
});

test("learners on different tables can take turns", () => {
  const values = { ...SETTINGS, eps: 0.1, mu: 0.5, n_particles: 20 };
  const run = (between) => {
    const filter = startFilter("prior", values, KRUSCHKE, randomStream(3));
    return times(16, (trial) => {
      between();
      filter.learn(trial % 8, 1);
      return filter.predict(0);
    });
  };
  const other = binaryStimuli(3);
  expect(run(() => startFilter("prior", values, other, random).release())).toEqual(run(() => {}));
});

test("top rules: halves round to even, and ties go to the lower index", () => {
  const weights = [1, 3, 0, 3, 2, 2, 0, 0, 0, 0];
  expect([0, 0.25, 0.35, 0.65].map((share) => topSlots(weights, share).join(""))).toEqual([
    "1",
    "13",
    "1345",
    "134502",
  ]);
});

test("weighted favours both the features and the size of the top rule", () => {
  const stimuli = binaryStimuli(5);
  const shares = times(4000, () => {
    const filter = whole({ n_particles: 1, mu: 1, nested_prob: 0, max_dims: 2 }, "weighted", stimuli);
    const before = filter.ruleAt(0).links;
    filter.renew();
    const after = filter.ruleAt(0).links;
    const isUsed = before.some(({ feature }) => feature === after[0].feature);
    return [+(after.length === before.length), +isUsed - (1.5 * before.length) / (2.5 + before.length)];
  });
  expect(mean(shares.map(([same]) => same))).toBeCloseTo(0.75, 1);
  expect(mean(shares.map(([, excess]) => excess))).toBeCloseTo(0, 1.3);
});

test("any settings give probabilities between eps and 1 − eps, and simulating leaks no memory", () => {
  const share = fc.oneof(fc.constantFrom(0, 1), fc.double({ min: 0, max: 1, noNaN: true }));
  const values = fc.record({
    eps: share,
    mu: share,
    nested_prob: share,
    resample_threshold: share,
    top_frac: share,
    n_particles: fc.double({ min: 1, max: 60, noNaN: true }),
  });
  const bounded = fc.property(values, fc.constantFrom(...Object.keys(KERNELS)), (chosen, mutation) => {
    const { pResponse } = filterModel({ mutation }).simulate(
      { ...SETTINGS, ...chosen },
      kruschkeDesign(5, random),
      random,
    );
    expect(pResponse.every((p) => Math.abs(p - 0.5) <= Math.abs(chosen.eps - 0.5) + 1e-12)).toBe(true);
  });
  fc.assert(bounded, { seed: 1, numRuns: 200 });

  const [model, design, before] = [filterModel(), kruschkeDesign(1, random), loadStep().memory.buffer.byteLength];
  for (let run = 0; run < 20_000; run++)
    model.simulate({ ...SETTINGS, eps: 0.1, mu: 0, n_particles: 100 }, design, random);
  expect(loadStep().memory.buffer.byteLength).toBe(before);
});

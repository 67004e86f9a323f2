import { expect, test } from "vitest";
import { times } from "../../src/common/lists.ts";
import { createStimuli } from "../../src/experiment/categorization/stimuli.ts";
import { ABSENT } from "../../src/experiment/data-set.ts";
import { smc } from "../../src/inference/smc/method.ts";
import { JointPrior } from "../../src/models/prior.ts";
import { likelyPatterns } from "../../src/models/rule-filter/features/broad/likely-patterns.ts";
import { mean, sd, sum } from "../../src/stats/describe.ts";
import { randomStream } from "../../src/stats/random.ts";
import { continuousDesign, filterModel, KRUSCHKE, kruschkeDesign, SETTINGS } from "../support/filter.ts";

const filter = filterModel();
const unguided = { ...filter, learner: { start: filter.learner.start } };

function fit(model, priors, data, { seed = 1, tolerance = 0, max_learners = 16_384, draws = 2000 } = {}) {
  const study = { model, prior: new JointPrior(model.parameters, priors) };
  const fitter = smc.createFitter({ study, settings: { tolerance, max_learners } });
  return fitter([{ data, random: randomStream(seed) }], draws)[0];
}

function simulate(values, blocks, seed) {
  const random = randomStream(seed);
  return filter.simulate({ ...SETTINGS, ...values }, kruschkeDesign(blocks, random), random);
}

/** With one rule the filter is a hidden Markov model over answer patterns. Gives each response's log probability. */
function forward({ shown, feedback, response }, { eps, mu, ...settings }, patterns) {
  const { count, probabilities, answers } =
    patterns ?? likelyPatterns(KRUSCHKE, { ...SETTINGS, ...settings }, Infinity);
  let belief = probabilities;
  return shown.map((stimulus, trial) => {
    const fitOf = (p) =>
      response[trial] === ABSENT ? 1 : answers[stimulus * count + p] === response[trial] ? 1 - eps : eps;
    const joint = belief.map((mass, p) => mass * fitOf(p));
    const [total, rate] = [sum(joint), feedback[trial] === ABSENT ? 0 : mu];
    belief = joint.map((mass, p) => ((1 - rate) * mass) / total + rate * probabilities[p]);
    return Math.log(total);
  });
}

const single = simulate({ eps: 0.08, mu: 0.08, n_particles: 1 }, 6, 3);
const gappy = {
  ...single,
  response: single.response.map((answer, trial) => (trial % 7 === 5 ? ABSENT : answer)),
  feedback: single.feedback.map((label, trial) => (trial % 5 === 0 || trial > 40 ? ABSENT : label)),
};

test.each([
  ["guided", filter, 0.05],
  ["plain", unguided, 0.2],
])(
  "for one rule, %s SMC matches the forward algorithm, with missed responses and trials without feedback",
  (_, model, error) => {
    const values = { eps: 0.08, mu: 0.08, nested_prob: 0.6 };
    const { evidence, stepwise } = fit(model, { ...values, n_particles: 1 }, gappy, { max_learners: 80_000 });
    const exact = forward(gappy, values);
    expect(evidence.se).toBeLessThan(error);
    expect(Math.abs(evidence.log - sum(exact))).toBeLessThan(3.5 * evidence.se);
    expect(Math.max(...exact.map((step, trial) => Math.abs(step - stepwise[trial])))).toBeLessThan(1.6 * error);
    expect(sum(stepwise)).toBeCloseTo(evidence.log, 10);
    expect(stepwise[5]).toBe(0);
  },
);

test("for one rule, the posterior and evidence match quadrature over the forward algorithm", () => {
  const { free } = new JointPrior(filter.parameters, { n_particles: 1 });
  const [errors, rates] = free.map(({ distribution }) => times(30, (at) => distribution.quantile((at + 0.5) / 30)));
  const grid = errors.flatMap((eps) =>
    rates.map((mu) => ({ at: [eps, mu], mass: Math.exp(sum(forward(single, { eps, mu }))) })),
  );
  const total = sum(grid.map(({ mass }) => mass));
  const { draws, evidence, flag } = fit(filter, { n_particles: 1 }, single, { max_learners: 40_000 });
  expect(flag).toBeUndefined();
  expect(Math.abs(evidence.log - Math.log(total / grid.length))).toBeLessThan(0.08);
  for (const [i, column] of draws.entries()) {
    const exact = sum(grid.map(({ at, mass }) => at[i] * mass)) / total;
    expect(Math.abs(mean(column) - exact) / sd(column)).toBeLessThan(0.1);
  }
});

test("with many rules, the guide changes nothing but the error", () => {
  const values = { eps: 0.05, mu: 0.1, n_particles: 6 };
  const data = simulate(values, 4, 5);
  const [guided, plain] = [filter, unguided].map(
    (model) => fit(model, values, data, { max_learners: 100_000 }).evidence,
  );
  expect(Math.abs(guided.log - plain.log)).toBeLessThan(3.5 * Math.hypot(guided.se, plain.se));
  expect(guided.se).toBeLessThan(plain.se);
  expect(plain.se).toBeLessThan(0.05);
});

test.each([
  ["guided", 0.02],
  ["stood in for", 0.1],
])("for one rule on a continuous feature, %s, SMC matches the forward algorithm over the gaps", (_, mu) => {
  const values = { eps: 0.05, mu, n_particles: 1 };
  const random = randomStream(11);
  const data = filter.simulate({ ...SETTINGS, ...values }, continuousDesign(1, 80, random), random);
  const heights = [...data.stimuli.values].sort((a, b) => a - b);
  const rules = heights
    .slice(1)
    .flatMap((top, gap) =>
      [0, 1].map((flip) => ({ top, flip, probability: (top - heights[gap]) / (heights.at(-1) - heights[0]) / 2 })),
    );
  const patterns = {
    count: rules.length,
    probabilities: rules.map(({ probability }) => probability),
    answers: [...data.stimuli.values].flatMap((height) => rules.map(({ top, flip }) => +(height >= top) ^ flip)),
  };
  const { evidence } = fit(filter, values, data, { max_learners: 30_000 });
  expect(evidence.se).toBeLessThan(0.1);
  expect(Math.abs(evidence.log - sum(forward(data, values, patterns)))).toBeLessThan(3.5 * evidence.se);
});

const withConstant = ({ stimuli, ...design }) => ({
  ...design,
  stimuli: createStimuli(
    ["a", "b"],
    [...stimuli.values].map((value) => [value, 1]),
  ),
});

test.each([
  ["two features", {}, {}, (random) => continuousDesign(2, 20, random)],
  ["sixteen features and long rules", { max_dims: 5 }, {}, (random) => continuousDesign(16, 20, random)],
  ["a constant feature", {}, {}, (random) => withConstant(continuousDesign(1, 20, random))],
  ["the threshold kernel", { mutation: "threshold" }, {}, (random) => continuousDesign(2, 20, random)],
  ["an error rate above a half", { mirror: "keep" }, { eps: 0.9 }, (random) => continuousDesign(2, 20, random)],
  ["no mutation", {}, { mu: 0 }, (random) => continuousDesign(2, 20, random)],
  ["a prior on the grammar", {}, { nested_prob: "beta(2, 2)" }, (random) => continuousDesign(3, 20, random)],
  [
    "a prior on mu that calls for both",
    {},
    { mu: "log_uniform(0.002, 0.2)" },
    (random) => continuousDesign(2, 20, random),
  ],
])(
  "on continuous stimuli with %s, guides and stand-ins leave the evidence as it is",
  (_, settings, priors, designOf) => {
    const model = filterModel(settings);
    const values = { eps: 0.1, mu: 0.1, n_particles: 5, ...priors };
    const random = randomStream(12);
    const truth = { ...SETTINGS, ...settings, ...values, nested_prob: 0.25, mu: values.mu && 0.1 };
    const data = model.simulate(truth, designOf(random), random);
    const { start, guides } = model.learner;
    const [plain, ...aided] = [{ start }, { start, guides }, model.learner].map(
      (learner) => fit({ ...model, learner }, values, data, { max_learners: 60_000 }).evidence,
    );
    for (const { log, se } of aided) {
      expect(Math.hypot(se, plain.se)).toBeLessThan(0.1);
      expect(Math.abs(log - plain.log)).toBeLessThan(3.5 * Math.hypot(se, plain.se));
    }
  },
);

test.each(["prior", "threshold"])("under the %s kernel, a seed gives the same fit whatever ran before", (mutation) => {
  const [model, random] = [filterModel({ mutation }), randomStream(13)];
  const values = { ...SETTINGS, eps: 0.1, mu: 0.01, n_particles: 30 };
  const data = model.simulate(values, continuousDesign(2, 100, random), random);
  const [first, second] = times(2, () => fit(model, {}, data, { max_learners: 4000 }));
  expect(second).toEqual(first);
});

test("the stated errors match the spread between seeds", () => {
  const data = simulate({ eps: 0.05, mu: 0.03, n_particles: 10 }, 4, 6);
  const fits = times(24, (seed) => fit(filter, {}, data, { seed, max_learners: 6000 }));
  const typical = (values) => Math.sqrt(mean(values.map((value) => value ** 2)));
  const logEps = fits.map(({ draws }) => draws[0].map(Math.log));
  const ratios = [
    sd(fits.map(({ evidence }) => evidence.log)) / typical(fits.map(({ evidence }) => evidence.se)),
    sd(logEps.map(mean)) / mean(logEps.map(sd)) / typical(fits.map(({ error }) => error)),
  ];
  for (const ratio of ratios) expect(Math.abs(Math.log(ratio))).toBeLessThan(Math.log(1.7));
});

test.each(["prior", "component"])("it passes simulation-based calibration under the %s kernel", (mutation) => {
  const model = filterModel({ mutation });
  const priors = { n_particles: "log_uniform(1, 12)" };
  const [prior, random, sets] = [new JointPrior(model.parameters, priors), randomStream(7), 120];
  const ranks = times(sets, (seed) => {
    const truth = prior.draw(random);
    const { draws } = fit(model, priors, model.simulate(truth, kruschkeDesign(3, random), random), {
      seed,
      max_learners: 1000,
      draws: 100,
    });
    return prior.free.map(({ name }, i) => mean(draws[i].map((draw) => +(draw < truth[name]))));
  });
  for (const i of prior.free.keys()) {
    const ascending = ranks.map((own) => own[i]).sort((a, b) => a - b);
    const kolmogorov = Math.max(...ascending.map((rank, at) => Math.abs(rank - (at + 0.5) / sets)));
    expect(kolmogorov).toBeLessThan(1.8 / Math.sqrt(sets));
  }
});

test("2,000 trials on too small a budget give a finite answer, which is flagged", () => {
  const { flag, evidence } = fit(filter, {}, simulate({ eps: 0.03, mu: 0.02, n_particles: 30 }, 250, 8), {
    max_learners: 400,
  });
  expect(flag).toMatch(/did not settle .* raise inference.smc.max_learners/);
  expect(evidence.log).toBeGreaterThan(2000 * Math.log(0.5));
});

const coin = {
  parameters: [{ name: "bias", range: [0, 1], scale: "logit", prior: "beta(2, 3)" }],
  learner: {
    start({ bias }) {
      const learner = { predict: () => bias, learn() {}, copy: () => learner };
      return learner;
    },
  },
};

test("any plain learner will do: a biased coin gets its beta posterior, from a single trial too", () => {
  for (const response of [[1, 1, 0, 1, 1, 1, ABSENT, 1], [0]]) {
    const data = { stimuli: KRUSCHKE, shown: response.map(() => 0), feedback: response.map(() => 0), response };
    const [a, b] = [2 + response.filter((r) => r === 1).length, 3 + response.filter((r) => r === 0).length];
    const { draws, stepwise } = fit(coin, {}, data);
    expect(mean(draws[0])).toBeCloseTo(a / (a + b), 1.8);
    expect(Math.exp(stepwise[0])).toBeCloseTo(response[0] ? 0.4 : 0.6, 1.8);
  }
});

test("responses that the model rules out are flagged, with an evidence of zero", () => {
  const { flag, evidence } = fit(
    coin,
    { bias: 0 },
    { stimuli: KRUSCHKE, shown: [0, 0, 0], feedback: [0, 0, 0], response: [0, 1, 0] },
  );
  expect(flag).toMatch(/no simulated learner/);
  expect(evidence.log).toBe(-Infinity);
});

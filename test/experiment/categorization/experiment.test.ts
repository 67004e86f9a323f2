import { describe, expect, test } from "vitest";
import { times } from "../../../src/common/lists.ts";
import { categorization } from "../../../src/experiment/categorization/paradigm.ts";
import { runSession } from "../../../src/experiment/categorization/session.ts";
import { createStimuli } from "../../../src/experiment/categorization/stimuli.ts";
import { mean } from "../../../src/stats/describe.ts";
import { randomStream } from "../../../src/stats/random.ts";
import { normalCdf } from "../../../src/stats/special.ts";
import { KRUSCHKE_TASK } from "../../support/data.ts";
import { KRUSCHKE_CATEGORIES } from "../../support/filter.ts";

const STATIC = { type: "static" };
const SHIFT = { type: "contingent_shift", streak: 4 };
const DRIFT = {
  type: "drift",
  path: "gaussian",
  sigma: 0.05,
  centres: [
    [1.75, 3.25],
    [3.25, 1.75],
  ],
};
const LINEAR = { type: "drift", path: "linear", from: 1, to: 4 };

const experimentOf = (scenario, task = {}, designs = undefined) =>
  categorization.create({ seed: 1, task: { ...KRUSCHKE_TASK, order: "shuffled", ...task }, scenario, designs });

function simulate(experiment, count, stream = "test") {
  const random = randomStream(1, stream);
  const responder = { predict: (stimulus) => 0.2 + 0.6 * (KRUSCHKE_CATEGORIES[stimulus] ?? 0), learn() {} };
  return times(count, () => runSession(responder, experiment.drawDesign(random), random));
}

const observing = (scenario, people) =>
  experimentOf(
    scenario,
    { order: "observed" },
    people.map((data) => categorization.designOf(data, { scenario })),
  );
const changed = (data, key, trial, value) => ({ ...data, [key]: data[key].with(trial, value) });

test("every order of a block is equally likely", () => {
  const stimuli = [0, 1, 2].map((x) => ({ x, category: 0 }));
  const orders = simulate(experimentOf(STATIC, { stimuli, features: ["x"], blocks: 2 }), 6000).map(({ shown }) =>
    shown.slice(3).join(""),
  );
  const counts = [...new Set(orders)].map((order) => orders.filter((other) => other === order).length);
  expect(counts).toHaveLength(6);
  for (const count of counts) expect(Math.abs(count - 1000)).toBeLessThan(120);
});

test("a rule labels every combination of binary features", () => {
  const features = ["a", "b", "c"];
  const { table } = experimentOf(STATIC, { stimuli: { features, rule: "a and not c" }, features });
  expect(table.category).toEqual([0, 0, 0, 0, 1, 0, 1, 0]);
});

test("a Gaussian drift changes a label as often as the random walk says", () => {
  // Between the centres, the margin of a stimulus at 0.2 is 0.4 less the sum of both centres' moves.
  const task = { stimuli: [{ x: 0.2, category: 1 }], features: ["x"], blocks: 16 };
  const people = simulate(experimentOf({ ...DRIFT, sigma: 0.1, centres: [[-9], [9]] }, task), 10_000);
  for (const trial of [1, 4, 16]) {
    const expected = normalCdf(0.4 / (0.1 * Math.sqrt(2 * trial)));
    expect(Math.abs(mean(people.map(({ feedback }) => feedback[trial - 1])) - expected)).toBeLessThan(0.015);
  }
});

test("a linear drift starts and ends at its stated boundaries", () => {
  const task = { stimuli: [{ x: 2, category: 1 }], features: ["x"], blocks: 4 };
  expect(simulate(experimentOf(LINEAR, task), 1)[0].feedback).toEqual([1, 0, 0, 0]);
});

test("missed_rate is the share that is missed on average", () => {
  const people = simulate(experimentOf(STATIC, { missed_rate: 0.1 }), 2000);
  expect(mean(people.flatMap(({ response }) => response.map((answer) => Number(answer < 0))))).toBeCloseTo(0.1, 2);
});

test("the report says how many labels a scenario changes", () => {
  const experiment = experimentOf({ ...LINEAR, from: 2.5, to: 2.5 });
  expect(experiment.describe(simulate(experiment, 5))[1]).toContain("on 16 trials on average");
});

describe("outside", () => {
  test.each([STATIC, SHIFT, { ...SHIFT, max_flips: 1 }, DRIFT, { ...DRIFT, sigma: 0.5 }, LINEAR])(
    "accepts all that %j produces",
    (scenario) => {
      for (const order of ["shuffled", "fixed"]) {
        const experiment = experimentOf(scenario, { order, missed_rate: 0.05 });
        expect(simulate(experiment, 500).map(experiment.outside).filter(Boolean)).toEqual([]);
      }
    },
  );

  const [person, other] = simulate(experimentOf(STATIC), 2);
  const reversed = { ...person, feedback: person.feedback.map((label) => 1 - label) };
  const shorter = {
    ...person,
    shown: person.shown.slice(8),
    feedback: person.feedback.slice(8),
    response: person.response.slice(8),
  };

  test.each([
    [STATIC, {}, shorter, "has 56 trials, not 64"],
    [STATIC, {}, { ...person, stimuli: createStimuli(["x"], [[1]]) }, "other stimuli"],
    [STATIC, {}, changed(person, "shown", 9, person.shown[8]), "block 2 shows a stimulus twice"],
    [STATIC, { order: "fixed" }, person, "another order"],
    [STATIC, {}, changed(person, "feedback", 4, 1 - person.feedback[4]), "feedback on trial 5"],
    [STATIC, {}, changed(person, "feedback", 4, -1), "no feedback on trial 5"],
    [STATIC, {}, changed(person, "response", 4, -1), "missed 1 response"],
    [STATIC, { missed_rate: 0.05 }, { ...person, response: person.response.map(() => -1) }, "at most 14"],
    [SHIFT, {}, person, "contingent_shift scenario cannot produce"],
    [DRIFT, {}, reversed, "drift scenario cannot produce"],
    [LINEAR, {}, person, "drift scenario cannot produce"],
  ])("refuses case %#", (scenario, task, data, reason) =>
    expect(experimentOf(scenario, task).outside(data)).toContain(reason),
  );

  test("serves an observed design whatever the responses, and no other", () => {
    const { outside } = observing(DRIFT, [person]);
    expect(outside({ ...person, response: other.response })).toBeUndefined();
    expect(outside(other)).toContain("order");
    expect(outside(shorter)).toBe("has 56 trials, not 64");
    expect(outside(reversed)).toContain("feedback");
    expect(outside(changed(person, "response", 0, -1))).toContain("missed");
  });

  test("under contingent_shift, an observed design gives each learner their own feedback", () => {
    const [shifted] = simulate(experimentOf(SHIFT), 1);
    const experiment = observing(SHIFT, [shifted]);
    const replicates = simulate(experiment, 20, "replicates");
    expect(experiment.designOf(shifted).category).toEqual(
      shifted.shown.map((stimulus) => KRUSCHKE_CATEGORIES[stimulus]),
    );
    expect(new Set(replicates.map(({ feedback }) => feedback.join(""))).size).toBeGreaterThan(5);
    expect(replicates.map(experiment.outside).filter(Boolean)).toEqual([]);
  });
});

describe("with unequal lengths, a constant feature, a missed response and no feedback", () => {
  const stimuli = createStimuli(
    ["x", "constant"],
    [
      [10, 5],
      [30, 5],
    ],
  );
  const short = { kind: "trials", stimuli, shown: [0, 1, 1], feedback: [1, -1, 0], response: [-1, 1, 0] };
  const long = { kind: "trials", stimuli, shown: [0, 1, 1, 0], feedback: [1, 0, 0, 1], response: [0, 0, 1, 1] };
  const experiment = observing(STATIC, [short, long]);
  const encoded = ({ shape, encode }, data) => {
    const into = new Float32Array(shape.reduce((a, b) => a * b) + 1);
    encode(data, into, 1);
    return [...into].slice(1).map((value) => value + 0);
  };

  test("a sequence has a row for each trial, and zeros after them", () => {
    expect(encoded(experiment.sequence(), short)).toEqual(
      [
        [1, -0.75, 1, 0, 0, -1, 0],
        [1, -0.25, 0, 1, 0, 1, 0],
        [1, 0.25, -1, -1, 1, 1, 0],
        [0, 0, 0, 0, 0, 0, 0],
      ].flat(),
    );
  });

  test("features end with each stimulus's responses, side and accuracy", () => {
    const features = encoded(experiment.features(), short);
    expect(features.every(Number.isFinite)).toBe(true);
    expect(features.slice(-6)).toEqual([0, 0, 0, 1, 0, 0.5]);
  });

  test("accuracy counts only trials with a response and feedback", () => {
    expect(experiment.profile.of(short)).toEqual([Number.NaN, Number.NaN, 1]);
    expect(experiment.profile.of(long)).toEqual([0, 0.5, 1 / 3, 0.5]);
  });
});

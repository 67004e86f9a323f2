import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { packageFile } from "../../../src/common/package.ts";
import { createStimuli } from "../../../src/experiment/categorization/stimuli.ts";
import { TREES } from "../../../src/experiment/trees/paradigm.ts";
import { RECOGNITION } from "../../../src/experiment/trees/trees.ts";
import { categorizationModule, countModule } from "../../../src/models/module/model.ts";
import { randomStream } from "../../../src/stats/random.ts";

const stimuli = createStimuli(
  ["x", "y"],
  [
    [0, 0],
    [1, 0],
    [0, 2],
  ],
);
const design = { stimuli, shown: [0, 2, 1], category: [0, 1, 1] };
const PARAMETERS = 'parameters: [{ name: "bias", range: [0, 1], prior: "beta(2, 2)" }]';
const load = (source) => categorizationModule.create({ name: "mine.ts", source });
const simulate = async (source) => (await load(source)).simulate({ bias: 0.25 }, design, randomStream(1));
const withLearner = (predict) => `export default { ${PARAMETERS}, learner: { start: (values: object) => ({
  learn() {}, copy() { return this; },
  predict: () => ${predict},
}) } };`;

test("the template is the Generalized Context Model", async () => {
  const gcm = await load(readFileSync(packageFile("templates/gcm.ts"), "utf8"));
  const values = { c: 2, w: 0.75, gamma: 3, lapse: 0.1 };
  // The last stimulus is 0.75 from the exemplar of category 0, and 1.25 from that of category 1.
  const [zero, one] = [Math.exp(-2 * 0.75) ** 3, Math.exp(-2 * 1.25) ** 3];
  const expected = [0.5, 0.05, 0.05 + (0.9 * one) / (zero + one)];
  expect(gcm.simulate(values, design, randomStream(1)).pResponse).toEqual(expected.map((p) => expect.closeTo(p, 12)));

  const learner = gcm.learner.start(values, stimuli, randomStream(1));
  learner.copy().learn(0, 1);
  expect(learner.predict(0)).toBe(0.5);
});

test("a parameter's scale and demo value follow from its range and prior", async () => {
  const { parameters } = await load(`module.exports = { simulate() {}, parameters: [
    { name: "a", range: [0, 1], prior: "uniform(0, 0.5)" },
    { name: "b", range: [0, Infinity], prior: 3 },
    { name: "c", range: [-Infinity, Infinity], prior: "normal(1, 2)" },
  ] };`);
  expect(parameters.map(({ scale, demo }) => [scale, demo])).toEqual([
    ["logit", 0.25],
    ["log", 3],
    ["identity", 1],
  ]);
});

describe("a module that goes wrong names its file and the values", () => {
  const withSimulator = (body) => `import { runSession } from "rulepf";
export default { ${PARAMETERS}, simulate(values, design, random) {
  const sound = runSession({ predict: () => 0.5, learn() {} }, design, random);
  ${body}
} };`;

  test.each([
    [
      withLearner("values.missing.field"),
      "mine.ts:3: predict failed with bias = 0.25: Cannot read properties of undefined",
    ],
    [withLearner("0 / 0"), "mine.ts: predict failed with bias = 0.25: it returned NaN as a probability"],
    [withLearner("1.5"), "it returned 1.5 as a probability"],
    [
      withLearner("0.5").replace("learn() {},", ""),
      "learner.start failed with bias = 0.25: the learner that it returned lacks learn",
    ],
    [withSimulator('throw new Error("too tired");'), "mine.ts:4: simulate failed with bias = 0.25: too tired"],
    [
      withSimulator("random.bernoulli(values.typo * 2);"),
      "mine.ts:4: simulate failed with bias = 0.25: a response or other event was given NaN",
    ],
    [withSimulator("return { ...sound, response: [0, NaN, 1] };"), "it returned NaN as the response on trial 2"],
    [withSimulator("return sound.response;"), "it must return 3 trials"],
  ])("%#", (source, message) => expect(simulate(source)).rejects.toThrow(message));

  test("in its likelihood", async () => {
    const model = await load(
      `export default { ${PARAMETERS}, simulate() {}, likelihood: () => ({ logDensity: () => NaN }) };`,
    );
    expect(() => model.likelihood({}).logDensity(Float64Array.of(0.5))).toThrow(
      "mine.ts: logDensity failed with bias = 0.5: it returned NaN",
    );
  });

  test.each([
    ["hit: NaN, miss: 0, false_alarm: 1, correct_rejection: 1", "it returned NaN as the count of hit"],
    ["hit: 1, miss: 1, false_alarm: 2", 'every category of tree "new", and 2 trials in all'],
  ])("in its counts: %s", async (counts, message) => {
    const source = `export default { ${PARAMETERS}, simulate: () => ({ kind: "counts", counts: { ${counts} } }) };`;
    const model = await countModule.create(
      { name: "mine.ts", source },
      TREES.create({ task: { trees: RECOGNITION, trials: 4 } }),
    );
    expect(() => model.simulate({ bias: 0.25 }, [{ old: 2, new: 2 }], randomStream(1))).toThrow(message);
  });
});

test.each([
  ["const a = 1;\nconst b = ;", "mine.ts:2: this model cannot be loaded: Unexpected token"],
  [
    '\nimport { helper } from "./helper.ts";\nhelper();',
    'mine.ts:2: this model cannot be loaded: it imports "./helper.ts"',
  ],
  ["export const model = {};", "expected `export default"],
  [`export default { ${PARAMETERS}, simulat() {} };`, 'unknown key "simulat". Did you mean "simulate"?'],
  [withLearner("1").replace("beta(2, 2)", "normal(0, 1)"), 'the prior of parameter "bias" reaches outside its range'],
  [withLearner("1").replace("beta(2, 2)", "betta(2, 2)"), 'Did you mean "beta"?'],
  [withLearner("1").replace("range: [0, 1],", ""), 'parameter "bias" needs a range'],
  [withLearner("1").replace('"bias"', '"draw"'), "parameter 1 needs a name"],
])("a faulty module is refused as bad input: %#", (source, message) =>
  expect(load(source)).rejects.toMatchObject({ name: "InputError", message: expect.stringContaining(message) }),
);

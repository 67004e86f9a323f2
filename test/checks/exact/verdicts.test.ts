import { expect, test } from "vitest";
import { checkExactGap } from "../../../src/checks/exact/exact-gap.ts";
import { checkHeldRules } from "../../../src/checks/exact/held-rules.ts";
import { runLfo } from "../../../src/checks/exact/lfo.ts";
import { checkMisspecification } from "../../../src/checks/exact/misspecification.ts";
import { times } from "../../../src/common/lists.ts";
import { oddityOf } from "../../../src/inference/screening/screen.ts";
import { JointPrior } from "../../../src/models/prior.ts";
import { openStudy } from "../../../src/models/study.ts";
import { mean } from "../../../src/stats/describe.ts";
import { randomStream } from "../../../src/stats/random.ts";
import { gapBetween } from "../../../src/workflow/audit/gap.ts";
import { kruschkeDesign, SETTINGS } from "../../support/filter.ts";

const random = randomStream(1);
const { free } = new JointPrior(
  [{ name: "x", range: [-Infinity, Infinity], scale: "identity", prior: "normal(0, 9)" }],
  {},
);
const normalFit = (centre, spread) => ({
  method: "smc",
  draws: [new Float64Array(4000).map(() => centre + spread * random.normal())],
});

test.each([
  ["right", 0, 2, 0, "pass"],
  ["a little shifted", 0.5, 2, 0.25, "warn"],
  ["shifted", 2, 2, 1, "fail"],
  ["too narrow", 0, 0.2, 0.9 * 0.79, "fail"],
  ["too wide", 0, 4, 0.79, "fail"],
])("exact_gap measures and judges a posterior that is %s", (_, centre, spread, distance, verdict) => {
  const audits = times(6, (id) => ({ id, gap: gapBetween(normalFit(centre, spread), normalFit(0, 2), free) }));
  expect(mean(audits.map(({ gap }) => gap.parameters[0].distance))).toBeCloseTo(distance, 1);
  expect(checkExactGap(audits, ["x"]).verdict).toBe(verdict);
});

test("exact_gap says when the exact fits are too rough to blame the network alone", () => {
  const messageWith = (flag) =>
    checkExactGap([{ id: "1", gap: gapBetween(normalFit(2, 2), { ...normalFit(0, 2), flag }, free) }], ["x"]).message;
  expect(messageWith(undefined)).toMatch(/use inference.method: \w+, or try more training.simulations/);
  expect(messageWith("did not settle")).toMatch(/part of that gap is theirs.*use inference.method: smc/);
  expect(messageWith("did not settle")).not.toMatch(/training.simulations/);
});

const study = await openStudy({
  seed: 1,
  model: { type: "rule_filter", ...SETTINGS, mutation: "prior", mirror: "fold" },
  priors: {},
  task: { stimuli: "kruschke", features: ["height", "position"], blocks: 8, missed_rate: 0, order: "shuffled" },
  scenario: { type: "static" },
});
const simulate = (stream = random, design = study.experiment.drawDesign(stream)) =>
  study.model.simulate(study.prior.draw(stream), design, stream);

test("misspecification's p-values are calibrated on simulated participants", () => {
  // Its own stream and many people, so that only the 3,000 reference simulations leave any noise.
  const own = randomStream(1, "calibration");
  const people = times(30_000, (id) => ({ id, ...oddityOf(study, 1, simulate(own)) }));
  const shareBelow = (level) => mean(people.map(({ pValue }) => +(pValue <= level)));
  expect(shareBelow(0.01)).toBeGreaterThan(0.005);
  expect(shareBelow(0.01)).toBeLessThan(0.015);
  expect(shareBelow(0.2)).toBeCloseTo(0.2, 1.2);
  expect(checkMisspecification(people).verdict).toBe("pass");
});

test.each([
  ["alternating responses", (_, trial) => trial % 2],
  ["responses in pairs", (_, trial) => (trial >> 1) % 2],
  ["repeated responses", (_, trial) => (trial >> 4) % 2],
  // One key throughout is both of these.
  [/a bias towards response 0|repeated responses/, () => 0],
  ["very low accuracy", (feedback, trial) => 1 - feedback[trial]],
  ["copying the last feedback", (feedback, trial) => feedback[trial - 1] ?? 0],
])("misspecification fails on %s, also in a design outside the study", (what, respond) => {
  for (const data of [simulate(), simulate(random, kruschkeDesign(6, random))]) {
    const oddity = oddityOf(study, 1, {
      ...data,
      response: data.shown.map((_, trial) => respond(data.feedback, trial)),
    });
    expect(checkMisspecification([{ id: "1", ...oddity }]).verdict).toBe("fail");
    expect(oddity.what).toMatch(what);
  }
});

test("lfo fails on a model that predicts worse than guessing", () => {
  const participants = [{ id: "1", data: { response: times(40, () => 1) } }];
  const verdictAt = (chance) =>
    runLfo({ participants, fits: [{ stepwise: times(40, () => Math.log(chance)) }] }).verdict;
  expect(verdictAt(0.8)).toMatchObject({ verdict: "pass", message: expect.stringContaining("80%") });
  expect(verdictAt(0.4).verdict).toBe("fail");
});

test("held_rules warns when its answer rests on a few learners", () => {
  const verdictAt = (effectiveDraws) =>
    checkHeldRules([{ id: "1", leads: [{ rule: "x > 1", share: 1 }], effectiveDraws }]).verdict;
  expect([verdictAt(100), verdictAt(2)]).toEqual(["pass", "warn"]);
});

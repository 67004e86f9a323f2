import { describe, expect, test } from "vitest";
import { runStructuralGap } from "../../src/checks/likelihood/gap-findings.ts";
import { mismatchOf } from "../../src/checks/likelihood/gap-learners.ts";
import { leaveOutAnswered } from "../../src/checks/likelihood/left-out.ts";
import { runLoo } from "../../src/checks/likelihood/loo.ts";
import { runLooPit } from "../../src/checks/likelihood/loo-pit.ts";
import { runMcmc } from "../../src/checks/likelihood/mcmc.ts";
import { runPosteriorSbc } from "../../src/checks/likelihood/posterior-sbc.ts";
import { runPriorSensitivity, sensitivitiesOf } from "../../src/checks/likelihood/prior-sensitivity.ts";
import { rankReplicates, replicatesOf } from "../../src/checks/likelihood/replicates.ts";
import { times } from "../../src/common/lists.ts";
import { ABSENT } from "../../src/experiment/data-set.ts";
import { USUAL_SETTINGS } from "../../src/models/rule-mixture/usual-filter.ts";
import { openStudy } from "../../src/models/study.ts";
import { randomStream } from "../../src/stats/random.ts";
import { logistic } from "../../src/stats/special.ts";
import { fitWith, mixtureSetup, mixtureStudy, NUTS, subject42 } from "../support/likelihood.ts";

const data = subject42();
const participants = [{ id: "42", data }];
const study = await mixtureStudy();
const exact = await fitWith("quadrature", study, data);

/** Draws of eps whose logit is normal. The true posterior has mean −2.7 and SD 0.8. */
function posterior(mean: number, sd: number) {
  const random = randomStream(1);
  return { method: "npe", draws: [new Float64Array(2000).map(() => logistic(mean + sd * random.normal()))] };
}

describe("mcmc", () => {
  const judge = (fits) =>
    runMcmc(study.prior.free, { participants: fits.map((_, id) => ({ id: String(id), data })), fits }).verdict;

  test("passes the default chains and fails short ones, unless they are a few among many", async () => {
    const good = await fitWith("nuts", study, data);
    const short = await fitWith("nuts", study, data, 100, { ...NUTS, draws: 40 });
    expect(judge([good]).verdict).toBe("pass");
    expect(judge([short])).toMatchObject({ verdict: "fail", message: expect.stringContaining("nuts.draws") });
    expect(judge([short, ...times(30, () => good)]).verdict).toBe("warn");
  });

  test("fails steps so long that they diverge", async () => {
    const reckless = await fitWith("nuts", study, data, 2000, { ...NUTS, target_acceptance: 0.05 });
    expect(judge([reckless])).toMatchObject({ verdict: "fail", message: expect.stringContaining("divergences") });
  });
});

describe("loo and loo_pit", () => {
  const predicted = (fit, person = data, fitted = study) => ({
    participants: [{ id: "42", data: person }],
    leftOut: [leaveOutAnswered(fitted, person, fit)],
    parameters: 1,
    seed: 1,
  });

  test("loo passes the exact posterior", () => {
    expect(runLoo(predicted(exact)).verdict).toMatchObject({
      verdict: "pass",
      message: expect.stringContaining("-32.6"),
    });
  });

  test("loo fails a posterior that is far too wide, or just the prior", () => {
    expect(runLoo(predicted(posterior(-2.7, 4))).verdict.verdict).toBe("fail");
    expect(runLoo(predicted(posterior(0, 1.5))).verdict.verdict).toBe("fail");
  });

  test("loo_pit passes the exact posterior, and fails a shifted one", async () => {
    const long = await mixtureStudy({}, {}, { blocks: 100 });
    const random = randomStream(1);
    const person = long.model.simulate({ eps: 0.05 }, long.experiment.drawDesign(random), random);
    const judge = (fit) => runLooPit(predicted(fit, person, long)).verdict;
    expect(judge(await fitWith("quadrature", long, person, 100)).verdict).toBe("pass");
    expect(judge(posterior(3, 0.1))).toMatchObject({ verdict: "fail", message: expect.stringContaining("too sure") });
  });

  test("missed trials are left out, and the others keep their numbers", () => {
    const { leftOut } = predicted(exact, { ...data, response: data.response.with(0, ABSENT) });
    expect(leftOut[0].map(({ trial }) => trial)).toEqual(times(63, (i) => i + 2));
  });

  test("loo names a trial that the model rules out", async () => {
    const certain = await mixtureStudy({ rules: ["height > 2.5"] });
    const { verdict } = runLoo(predicted({ method: "npe", draws: [new Float64Array(100)] }, data, certain));
    expect(verdict).toMatchObject({ verdict: "fail", message: expect.stringContaining("trial 1 of participant 42") });
  });
});

describe("prior_sensitivity", () => {
  async function judge(model, priors) {
    const fitted = await mixtureStudy(model, priors);
    const found = sensitivitiesOf(fitted, data, await fitWith("quadrature", fitted, data));
    const { verdict, tables } = runPriorSensitivity({ participants, sensitivities: [found] });
    return { verdict: verdict.verdict, diagnosis: tables[0].rows[0].at(-1), ...found[0] };
  }

  test("scales all trials of the likelihood", async () => {
    expect(await judge({}, {})).toMatchObject({
      verdict: "warn",
      diagnosis: "possible conflict",
      prior: expect.closeTo(0.2, 1.5),
      likelihood: expect.closeTo(0.25, 1),
    });
  });

  test.each([
    [{ mixing: "per_subject" }, "logit_normal(-1, 3)", "pass", "robust"],
    [{ rules: "C" }, "logit_normal(0, 0.5)", "warn", "weak likelihood"],
    [{}, "logit_normal(2, 0.3)", "fail", "possible conflict"],
  ])("%j under %s is a %s", async (model, eps, verdict, diagnosis) => {
    expect(await judge(model, { eps })).toMatchObject({ verdict, diagnosis });
  });

  test("scales what it can of the filter, whose capacity has a flat prior", async () => {
    const filter = await openStudy({ ...mixtureSetup(), model: { type: "rule_filter", ...USUAL_SETTINGS } });
    const random = randomStream(1);
    const draws = filter.prior.free.map(({ fromNormal }) =>
      new Float64Array(1000).map(() => fromNormal(random.normal())),
    );
    const { tables, notes } = runPriorSensitivity({
      participants,
      sensitivities: [sensitivitiesOf(filter, data, { draws })],
    });
    expect(tables[0].rows.map((row) => row.slice(3))).toEqual([
      [undefined, "sensitive to the prior"],
      [undefined, "not applicable"],
      [undefined, "sensitive to the prior"],
    ]);
    expect(notes.join()).toContain("no likelihood values");
  });
});

test.each([
  ["exact", exact, "pass"],
  ["too narrow", posterior(-2.7, 0.1), "fail"],
  ["shifted", posterior(-1.5, 0.8), "fail"],
  ["the prior", posterior(0, 1.5), "fail"],
])("posterior_sbc on a posterior that is %s", async (_, fit, expected) => {
  const fitting = { ...mixtureSetup(), inference: { method: "quadrature", draws: 99 } };
  const ranks = await rankReplicates.run({ ...fitting, replicates: replicatesOf(participants, [fit], 300) });
  expect(runPosteriorSbc({ names: ["eps"], draws: 99, ranks }).verdict.verdict).toBe(expected);
});

describe("structural_gap", () => {
  test("mismatch is 0 for the set's own rules, and counts stimuli by weight", () => {
    const set = [
      [1, 0],
      [1, 0],
      [0, 0],
      [0, 1],
    ];
    expect(mismatchOf(set, [0.5, 0.5], set)).toEqual({ nearest: 0, vote: 0 });
    expect(
      mismatchOf(
        [
          [1, 1],
          [1, 1],
          [0, 1],
          [0, 0],
        ],
        [0.75, 0.25],
        set,
      ),
    ).toEqual({ nearest: 1 / 16, vote: 7 / 16 });
  });

  test.each([
    [0, "pass"],
    [0.08, "warn"],
    [0.25, "fail"],
  ])("a mixture that is off by %f, up or down, is a %s", (shift, expected) => {
    const people = times(20, (i) => ({
      id: String(i),
      data,
      truth: { eps: 0.1 },
      mismatch: { nearest: i / 20, vote: 0 },
    }));
    const mixture = people.map((_, i) => ({ draws: [exact.draws[0].map((eps) => eps + (i % 2 ? shift : -shift))] }));
    const fits = { people, filter: people.map(() => exact), mixture };
    const { verdict } = runStructuralGap({ axis: { title: "" }, observed: fits, simulated: { static: fits } });
    expect(verdict).toMatchObject({ verdict: expected, message: expect.stringContaining("mismatch is") });
  });
});

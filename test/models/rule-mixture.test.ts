import { describe, expect, test } from "vitest";
import { times } from "../../src/common/lists.ts";
import { ABSENT } from "../../src/experiment/data-set.ts";
import { leaveOneOut } from "../../src/inference/leave-one-out.ts";
import { mean, quantiles, sd, sum } from "../../src/stats/describe.ts";
import { randomStream } from "../../src/stats/random.ts";
import { EXPECTED, fitWith, mixtureStudy, subject42 } from "../support/likelihood.ts";

const data = subject42();
const gap = (a, b) => Math.abs(a - b);

describe.each(EXPECTED.mixture)("set $rules, $mixing, $prior", ({ rules, mixing, prior, eps, ...exact }) => {
  const opened = mixtureStudy({ rules, mixing }, { eps: prior });

  test("quadrature matches the reference", async () => {
    const study = await opened;
    const fit = await fitWith("quadrature", study, data);
    const [draws] = fit.draws;
    const [q025, q05, median, q95, q975] = quantiles(draws, [0.025, 0.05, 0.5, 0.95, 0.975]);
    const found = { mean: mean(draws), sd: sd(draws), q025, q05, median, q95, q975 };
    for (const [name, value] of Object.entries(found)) expect(gap(value, eps[name]), name).toBeLessThan(1e-3);
    expect(fit.evidence.log).toBeCloseTo(exact.logEvidence, 6);
    expect(sum(fit.stepwise)).toBeCloseTo(exact.logEvidence, 6);
    expect(gap(sum(leaveOneOut(study, data, fit).map(({ elpd }) => elpd)), exact.elpd)).toBeLessThan(1e-4);
    const { tables } = study.model.findings([{ id: "42", data, draws: { eps: draws } }]);
    const rulePosterior = tables.find(({ name }) => name === "rule_posterior")?.rows.map((row) => row[3]);
    expect(rulePosterior).toEqual(exact.rulePosterior?.map((share) => expect.closeTo(share, 3)));
  });

  test("NUTS matches it within its Monte Carlo error", async () => {
    const { draws, mcmc, flag } = await fitWith("nuts", await opened, data);
    const error = Math.hypot(mcmc.parameters[0].mcse, eps.sd / Math.sqrt(3000));
    expect(gap(mean(draws[0]), eps.mean)).toBeLessThan(3.5 * error);
    expect(sd(draws[0]) / eps.sd).toBeCloseTo(1, 0.8);
    expect(flag).toBeUndefined();
  });
});

describe.each(["per_trial", "per_subject"])("%s", (mixing) => {
  const first = (count) => ({ ...data, shown: data.shown.slice(0, count), response: data.response.slice(0, count) });

  test("the gradient is the likelihood's slope", async () => {
    const likelihood = (await mixtureStudy({ mixing })).model.likelihood(data);
    const gradient = new Float64Array(1);
    const slope = (likelihood.logDensity([0.300001], gradient) - likelihood.logDensity([0.299999], gradient)) / 2e-6;
    likelihood.logDensity([0.3], gradient);
    expect(gradient[0]).toBeCloseTo(slope, 5);
  });

  test("the simulator gives each response pattern as often as the likelihood says", async () => {
    const { model, experiment } = await mixtureStudy({ mixing });
    const design = experiment.designOf(first(3));
    const random = randomStream(1);
    const patterns = times(20_000, () => model.simulate({ eps: 0.15 }, design, random).response.join(""));
    for (const pattern of new Set(patterns)) {
      const likelihood = model.likelihood({ ...first(3), response: [...pattern].map(Number) });
      const chance = Math.exp(likelihood.logDensity([0.15], [0]));
      expect(gap(mean(patterns.map((other) => Number(other === pattern))), chance)).toBeLessThan(0.012);
    }
  });

  test("stepwise densities add up to the evidence of each beginning", async () => {
    const study = await mixtureStudy({ mixing });
    const { stepwise } = await fitWith("quadrature", study, data, 1);
    for (const count of [1, 9, 40]) {
      expect(sum(stepwise.slice(0, count))).toBeCloseTo(
        (await fitWith("quadrature", study, first(count), 1)).evidence.log,
        6,
      );
    }
  });

  test("a missed response adds nothing", async () => {
    const study = await mixtureStudy({ mixing });
    const missed = await fitWith("quadrature", study, { ...data, response: data.response.with(63, ABSENT) }, 1);
    expect(missed.evidence.log).toBe((await fitWith("quadrature", study, first(63), 1)).evidence.log);
    expect(missed.stepwise[63]).toBe(0);
  });
});

test.each(["quadrature", "nuts"])("%s finds both modes that a rule and its opposite give", async (method) => {
  const study = await mixtureStudy(
    { mixing: "per_subject", rules: ["height > 2.5", "height < 2.5"] },
    {},
    { blocks: 50 },
  );
  const random = randomStream(1);
  const twoSided = study.model.simulate({ eps: 0.1 }, study.experiment.drawDesign(random), random);
  const [draws] = (await fitWith(method, study, twoSided)).draws;
  expect(gap(mean(draws.map((eps) => Number(eps > 0.5))), 0.5)).toBeLessThan(0.12);
});

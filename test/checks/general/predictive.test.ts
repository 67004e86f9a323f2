import { describe, expect, test } from "vitest";
import { runPosteriorPredictive } from "../../../src/checks/general/posterior-predictive.ts";
import { runPriorPosterior } from "../../../src/checks/general/prior-posterior.ts";
import { runPriorPredictive } from "../../../src/checks/general/prior-predictive.ts";
import { combine, replicate } from "../../../src/checks/general/replicate.ts";
import { times } from "../../../src/common/lists.ts";
import { coins } from "./coins.ts";

const { study, people, fit } = coins();
const NARROW = { a: "beta(200, 800)", b: "beta(200, 800)" };
const LUCKY = { a: 0.9, b: 0.9 };

describe("prior_predictive", () => {
  test("passes on data from the prior, and gives each rate's quantiles", () => {
    const { verdict, tables } = runPriorPredictive(study, people(1000), people(50, 2));
    expect(verdict.verdict).toBe("pass");
    expect(tables[0].rows[0].slice(1).map((value) => Math.round(value * 4) / 4)).toEqual([0, 0.25, 0.5, 0.75, 1]);
  });

  test.each([1, 20])("fails when the priors cannot produce %i participants", (count) => {
    const narrow = coins(undefined, NARROW);
    const { verdict } = runPriorPredictive(narrow.study, narrow.people(1000), coins(undefined, LUCKY).people(count));
    expect(verdict.verdict).toBe("fail");
  });

  test("fails without data when everyone is at ceiling", () => {
    const ceiling = coins({ a: 30 }, { a: "uniform(0.9999, 1)" });
    expect(runPriorPredictive(ceiling.study, ceiling.people(200), []).verdict.verdict).toBe("fail");
  });
});

describe("posterior_predictive", () => {
  const replicated = (participants, fits) =>
    replicate(study, { seed: 1, participants, fits, replicates: participants.length > 1 ? 39 : 999 });
  const verdictOf = (participants, fault) =>
    runPosteriorPredictive(study.experiment.profile, combine([replicated(participants, fit(participants, fault))]))
      .verdict;

  test("passes a correct posterior", () => {
    expect(times(20, (seed) => verdictOf(people(30, seed)).verdict).filter((verdict) => verdict !== "pass")).toEqual(
      [],
    );
  });

  test.each([1, 30])("fails a wrong posterior of %i participants", (count) => {
    expect(verdictOf(coins(undefined, LUCKY).people(count), "mirrored").verdict).toBe("fail");
  });

  test("sees in the group a shift too small to fail individuals", () => {
    expect(verdictOf(people(30), "shifted").verdict).toBe("warn");
  });

  test("gives the same group mean however participants are batched", () => {
    const everyone = people(5);
    const fits = fit(everyone);
    const apart = combine([
      replicated(everyone.slice(0, 2), fits.slice(0, 2)),
      replicated(everyone.slice(2), fits.slice(2)),
    ]);
    const together = combine([replicated(everyone, fits)]);
    expect(apart.people).toEqual(together.people);
    expect(apart.group.bands[1][2]).toBeCloseTo(together.group.bands[1][2], 12);
  });
});

describe("prior_posterior", () => {
  const verdictOf = (prior, participants, fits) => runPriorPosterior(prior, { seed: 1, participants, fits }).verdict;
  const participants = people(20);

  test("passes a correct posterior", () => {
    expect(verdictOf(study.prior, participants, fit(participants)).verdict).toBe("pass");
  });

  test("warns when the posterior is the prior", () => {
    expect(verdictOf(study.prior, participants, fit(participants, "prior", 1000)).message).toMatch(/same as the prior/);
  });

  test("fails when posteriors are far in the prior's tail, or outside it", () => {
    const fits = fit(participants);
    expect(verdictOf(coins(undefined, NARROW).study.prior, participants, fits)).toEqual({
      verdict: "fail",
      message: expect.stringMatching(/tail/),
    });
    expect(verdictOf(coins(undefined, { b: "uniform(0, 0.5)" }).study.prior, participants, fits)).toEqual({
      verdict: "fail",
      message: expect.stringMatching(/draws of b/),
    });
  });
});

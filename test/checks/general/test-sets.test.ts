import { describe, expect, test } from "vitest";
import { checkContraction } from "../../../src/checks/general/contraction.ts";
import { runCoverage } from "../../../src/checks/general/coverage.ts";
import { metricsTable } from "../../../src/checks/general/metrics.ts";
import { checkRecovery } from "../../../src/checks/general/recovery.ts";
import { checkSbc } from "../../../src/checks/general/sbc.ts";
import { scoreFits } from "../../../src/checks/general/scorecard.ts";
import { times } from "../../../src/common/lists.ts";
import { randomStream } from "../../../src/stats/random.ts";
import { coins } from "./coins.ts";

const CHECKS = {
  sbc: checkSbc,
  coverage: (card) => runCoverage(card).verdict,
  recovery: checkRecovery,
  contraction: checkContraction,
};

function scorecard({ fault = "none", tosses = undefined, sets = 400, seed = 1, change = (fits) => fits } = {}) {
  const { study, people, fit } = coins(tosses);
  const testSets = people(sets, seed);
  return { ...scoreFits(study, testSets, change(fit(testSets, fault)), randomStream(seed)), exact: false };
}

describe("a broken posterior", () => {
  test.each([
    ["narrow", { sbc: /too narrow for a/, coverage: /unreliable for a, b/, contraction: /further from the truth/ }],
    ["wide", { sbc: /too wide for a/, coverage: /unreliable/, contraction: /information is being lost/ }],
    ["shifted", { sbc: /too high for a/, coverage: /unreliable/, contraction: /further/, recovery: /miss the truth/ }],
    ["prior", { contraction: /information is being lost/, recovery: /miss the truth/ }],
  ])("fails when it is %s", (fault, expected) => {
    const card = scorecard({ fault });
    for (const [check, message] of Object.entries(expected)) {
      expect(CHECKS[check](card), check).toEqual({ verdict: "fail", message: expect.stringMatching(message) });
    }
  });

  test("passes sbc when it is the prior, which is why contraction is needed", () => {
    expect(checkSbc(scorecard({ fault: "prior" })).verdict).toBe("pass");
  });

  test("fails TARP alone when its margins are right and its correlation is wrong", () => {
    const change = (fits) => fits.map((fit) => ({ ...fit, draws: fit.draws.map((draws) => draws.toSorted()) }));
    const card = scorecard({ tosses: { a: 0, b: 0, c: 0, d: 0 }, sets: 1000, change });
    expect(checkSbc(card).verdict).toBe("pass");
    expect(CHECKS.coverage(card)).toEqual({
      verdict: "fail",
      message: expect.stringMatching(/for the parameters taken together/),
    });
  });
});

describe("a correct posterior", () => {
  test("never fails in 40 tries, and is seldom warned about", () => {
    const verdicts = times(40, (seed) => scorecard({ seed, sets: 150 })).flatMap((card) =>
      Object.values(CHECKS).map((check) => check(card).verdict),
    );
    expect(verdicts).not.toContain("fail");
    expect(verdicts.filter((verdict) => verdict === "warn").length).toBeLessThanOrEqual(5);
  });

  test("only warns, and names the parameter, when the design says nothing about it", () => {
    const card = scorecard({ tosses: { a: 30, b: 0 } });
    expect(checkContraction(card)).toEqual({ verdict: "warn", message: expect.stringMatching(/hardly identify b,/) });
    expect(checkRecovery(card)).toEqual({ verdict: "warn", message: expect.stringMatching(/individuals by b /) });
  });

  test("passes with one parameter and ten test sets", () => {
    const card = scorecard({ tosses: { a: 30 }, sets: 10 });
    expect(Object.values(CHECKS).map((check) => check(card).verdict)).toEqual(["pass", "pass", "pass", "pass"]);
  });
});

test("the metrics of the prior itself are an NRMSE of 1 and no contraction", () => {
  const { columns, rows } = metricsTable(scorecard({ fault: "prior" }));
  expect(columns).toEqual(["metric", "logit_a", "logit_b"]);
  expect(rows.map(([name]) => name)).toEqual(["NRMSE", "Log Gamma", "Calibration Error", "Posterior Contraction"]);
  expect(rows[0][1]).toBeCloseTo(1, 1);
  expect(rows[3][1]).toBeLessThan(0.06);
});

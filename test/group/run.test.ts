import { beforeAll, describe, expect, test } from "vitest";
import { times } from "../../src/common/lists.ts";
import { csvText } from "../../src/data/csv-text.ts";
import { dataTable } from "../../src/data/data-table.ts";
import { judgeGroups } from "../../src/group/verdict.ts";
import { loadRuns } from "../../src/spec/load.ts";
import { convergence } from "../../src/stats/convergence.ts";
import { mean, sd } from "../../src/stats/describe.ts";
import { sampleNuts } from "../../src/stats/nuts/sample.ts";
import { randomStream } from "../../src/stats/random.ts";
import { logistic } from "../../src/stats/special.ts";
import { mixtureStudy } from "../support/likelihood.ts";
import { project } from "../support/project.ts";

const { model, experiment } = await mixtureStudy();
const random = randomStream(3, "groups");
const groupOf = (condition, location) =>
  times(12, (person) => ({
    id: `${condition}${person + 1}`,
    kept: { condition },
    data: model.simulate({ eps: logistic(location + 0.6 * random.normal()) }, experiment.drawDesign(random), random),
  }));
const GROUPS = { a: groupOf("a", -2), b: groupOf("b", -0.7) };
const SPEC = `
model: { type: rule_mixture }
inference: { method: quadrature, draws: 4000 }
validation: { checks: [] }
data: { file: trials.csv }
group:
  by: condition
  draws: 4000
  hyperpriors: { eps: { mean: "normal(-1, 1)", sd: "gamma(3, 5)" } }
`;
const filesWith = (people) => ({ "g.yaml": SPEC, "trials.csv": csvText(dataTable(people)) });
const PEOPLE = [...GROUPS.a, ...GROUPS.b];

/** The same model with every person's logit_eps as a coordinate: mean, log SD, then standard scores. */
function fitDirectly(people) {
  const likelihoods = people.map(({ data }) => model.likelihood(data));
  const slope = new Float64Array(1);
  const density = ([location, logScale, ...scores], gradient) => {
    const scale = Math.exp(logScale);
    let total = -0.5 * (location + 1) ** 2 + 3 * logScale - 5 * scale;
    gradient.set([-(location + 1), 3 - 5 * scale]);
    scores.forEach((z, person) => {
      const eps = logistic(location + scale * z);
      total += likelihoods[person].logDensity(Float64Array.of(eps), slope) - 0.5 * z * z;
      const pull = slope[0] * eps * (1 - eps);
      gradient[0] += pull;
      gradient[1] += pull * scale * z;
      gradient[person + 2] = pull * scale - z;
    });
    return total;
  };
  const starts = times(4, () => times(people.length + 2, () => 0.5 * random.normal()));
  const [location, logScale, first] = sampleNuts(density, { starts, warmup: 300, draws: 1000 }, random).draws;
  const scale = logScale.map(Math.exp);
  return { mean: location, sd: scale, firstPerson: first.map((z, draw) => logistic(location[draw] + scale[draw] * z)) };
}

describe("a run with two groups", () => {
  const here = project(filesWith(PEOPLE));
  const direct = {};
  beforeAll(async () => {
    await here.rulepf("run", "g.yaml", "--threads", "1");
    for (const name of ["a", "b"]) direct[name] = fitDirectly(GROUPS[name]);
  });

  /** Allows four Monte Carlo errors, taking the two fits' to be alike. */
  const expectAlike = (row, draws) => {
    expect(Math.abs(row.mean - mean(draws))).toBeLessThan(4 * Math.SQRT2 * convergence(draws, 4).mcse);
    expect(Math.abs(row.sd / sd(draws) - 1)).toBeLessThan(0.1);
  };

  test("matches a direct hierarchical fit", () => {
    expect(here.read("runs/g/group.csv")).toMatch(/^group,parameter,statistic,mean,sd,q025,q50,q975\n/);
    const rows = here.csv("runs/g/group.csv");
    expect(rows).toHaveLength(4);
    for (const row of rows) expectAlike(row, direct[row.group][row.statistic]);
    expect(here.json("runs/g/checks.json")).toMatchObject([{ check: "group", verdict: "pass" }]);
  });

  test("gives its contrast and its shrunken estimates too", () => {
    const [contrast] = here.csv("runs/g/group_contrasts.csv");
    expect(contrast).toMatchObject({ group: "b", minus: "a", parameter: "logit_eps", statistic: "mean" });
    expectAlike(
      contrast,
      direct.b.mean.map((value, draw) => value - direct.a.mean[draw]),
    );
    expectAlike(
      here.csv("runs/g/group_individuals.csv").find(({ subject }) => subject === "b1"),
      direct.b.firstPerson,
    );
  });

  test("carries the group into summary.csv", () => {
    expect(here.csv("runs/g/summary.csv").at(-1)).toMatchObject({ subject: "b12", condition: "b" });
  });

  test("draws more when too few draws carry the weight", async () => {
    const settings = ["--set", "inference.draws=20", "--set", "group.draws=400", "--name", "few", "--threads", "1"];
    expect((await here.rulepf("run", "g.yaml", ...settings)).stdout).toMatch(
      /Too few draws carried the weight for 24 participants/,
    );
    const effective = here.csv("runs/few/group_individuals.csv").map((row) => Number(row.effective_draws));
    expect(Math.min(...effective)).toBeGreaterThan(25);
  });
});

const relabel = (condition) => PEOPLE.with(0, { ...PEOPLE[0], kept: { condition } });

test.each([
  [relabel("c"), [], /g.yaml:7:7: group.by: the group "c" has only one participant/],
  [relabel("NA"), [], /label is missing for participant "a1"/],
  [PEOPLE, ["group.by=conditon"], /"conditon" is missing. Did you mean "condition"/],
  [
    PEOPLE,
    ["priors.eps=uniform(0.05, 0.5)"],
    /18% of this hyperprior lies outside.*between -2.94 and 0.*normal\(-1, 1, lower=-2.944, upper=0\)/,
  ],
  [PEOPLE, ["group.hyperpriors.eps.mean=normal(6, 1)"], /lies outside the individual prior/],
  [PEOPLE, ["group.hyperpriors.eps.sd=normal(0, 1)"], /an SD cannot be negative/],
  [PEOPLE, ["group.hyperpriors.ep={}"], /"ep" is not estimated. Did you mean "eps"/],
  [PEOPLE, ["data=null"], /needs participants/],
])("refuses case %#", async (people, set, message) => {
  await expect(loadRuns({ files: [project(filesWith(people)).path("g.yaml")], set })).rejects.toThrow(message);
});

test.each([
  ["pass", {}, /chains agree/],
  ["fail", { rhat: 1.2 }, /chains disagree/],
  ["fail", { effectiveDraws: 2 }, /Too few draws.*"p"/],
  ["warn", { effectiveDraws: 15 }, /Too few draws/],
  ["warn", { essBulk: 50 }, /mix slowly/],
  ["warn", { flag: "odd" }, /flagged/],
])("the verdict is %s for %j", (verdict, { rhat = 1, essBulk = 1000, effectiveDraws = 500, flag }, message) => {
  const group = {
    members: [0],
    people: [{ effectiveDraws }],
    convergence: [{ rhat, essBulk }],
    divergences: 0,
    moments: [{ mean: [0] }],
  };
  expect(judgeGroups([group], [{ id: "p" }], [{ flag }])).toEqual({ verdict, message: expect.stringMatching(message) });
});

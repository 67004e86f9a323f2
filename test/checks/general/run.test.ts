import { existsSync, readdirSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { project } from "../../support/project.ts";

const EIGHT = "[prior_predictive, loss, sbc, coverage, recovery, contraction, prior_posterior, posterior_predictive]";

describe("a run of the filter", () => {
  const { rulepf, path, read, json, csv } = project({
    "s.yaml": `model: { type: rule_filter }
priors: { n_particles: 5 }
task: { blocks: 2 }
training: { simulations: 2000 }
validation: { checks: ${EIGHT}, test_sets: 50, test_draws: 40, recovery: { grid: { mu: [0.01, 0.2] } } }
report: { dpi: 72 }
`,
  });
  beforeAll(() => rulepf("run", "s.yaml", "--threads", "1"));

  test.each([
    ["metrics", "metric,logit_eps,logit_mu", 4],
    ["prior_predictive_curves", "trial,q05,q25,q50,q75,q95", 16],
    ["ppc_overlay_curves", "trial,q05,q25,q50,q75,q95,observed", 16],
    ["sbc_ranks", "parameter,rank", 100],
    ["coverage_data", "parameter,nominal,empirical", 40],
    ["contraction_data", "parameter,contraction,zscore", 100],
    ["recovery_data", "parameter,true_val,post_mean,post_q05,post_q95", 100],
    ["posterior_demo", "eps,n_particles,mu", 2000],
    ["posterior_n_particles", "n_particles", 2000],
    ["draws", "subject,draw,eps,mu", 2000],
  ])("writes %s.csv as the book's code reads it", (name, columns, count) => {
    const rows = csv(`runs/s/${name}.csv`);
    expect([Object.keys(rows[0]).join(), rows.length]).toEqual([columns, count]);
    expect(rows.flatMap(Object.values)).not.toContain("");
  });

  test("writes the book's figures in each format, and a verdict for each check", () => {
    const names = "prior_predictive loss recovery calibration_ecdf coverage z_score_contraction ppc_overlay forest";
    const files = names.split(" ").flatMap((name) => ["svg", "png", "pdf"].map((format) => `${name}.${format}`));
    expect(readdirSync(path("runs/s/figures"))).toEqual(expect.arrayContaining(files));
    expect(
      `[${json("runs/s/checks.json")
        .map(({ check }) => check)
        .join(", ")}]`,
    ).toBe(EIGHT);
    expect(json("runs/s/history.json").val_loss.length).toBeGreaterThan(1);
    expect(csv("runs/s/recovery_grid.csv").map(({ true_val }) => true_val)).toEqual(["0.01", "0.2"]);
    expect(read("runs/s/report.html").match(/<td>NRMSE/g)).toHaveLength(1);
  });

  test("describes itself in methods.md, with a reference for each citation", () => {
    const [text, references] = read("runs/s/methods.md").split("## References");
    for (const fact of [
      "| n_particles | capacity | fixed at 5 |",
      "2,000 simulated data sets",
      "on 50 data sets",
      "`blocks: 2`",
    ]) {
      expect(text).toContain(fact);
    }
    const authors = (pattern, within) => new Set([...within.matchAll(pattern)].map(([, author]) => author));
    expect(authors(/^(\p{L}+),/gmu, references)).toEqual(authors(/\((\p{Lu}\p{L}+)[^()]*, (?:\d{4}|n\.d\.)\)/gu, text));
  });

  test("only redraws when the figures' style changes", async () => {
    const { stderr } = await rulepf(
      "run",
      "s.yaml",
      "--threads",
      "1",
      "--set",
      "report.formats=[svg]",
      "--name",
      "plain",
    );
    expect(stderr).toContain("Draw");
    expect(stderr).not.toMatch(/(Check|Train|Fit) [\w ]+: done/);
    expect(existsSync(path("runs/plain/figures/loss.pdf"))).toBe(false);
  });
});

test("people of unequal lengths and odd names are checked under a model of one parameter", async () => {
  const trials = (id, count) =>
    Array.from(
      { length: count },
      (_, t) => `${id},${t + 1},${1 + 3 * (t % 2)},2,${t % 2},${t === 0 && count > 1 ? "" : t % 2}\n`,
    );
  const { rulepf, read, csv } = project({
    "s.yaml":
      "model: { type: rule_mixture }\ninference: { method: quadrature }\ndata: { file: d.csv }\nreport: { formats: [] }\nvalidation: { checks: [prior_predictive, prior_posterior, posterior_predictive] }\n",
    "d.csv": [
      "subject,trial,height,position,feedback,response\n",
      ...trials("<script>", 12),
      ...trials("=1+1", 1),
    ].join(""),
  });
  await rulepf("run", "s.yaml", "--threads", "1");
  expect(csv("runs/s/ppc_curves.csv")).toHaveLength(13);
  expect(csv("runs/s/ppc_group_curves.csv").map(({ observed }) => observed)).toEqual(Array(12).fill("1"));
  expect(read("runs/s/report.html")).not.toMatch(/<script|NaN|undefined/);
});

test("a grid of true values is checked against the priors", async () => {
  const { attempt } = project({
    "s.yaml": "model: { type: rule_filter }\nvalidation:\n  recovery:\n    grid: { eps: [0.1, 0.7], muu: [0.1] }\n",
  });
  const { exitCode, stderr } = await attempt("check", "s.yaml");
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/s.yaml:4:24: .*0.7 is outside the prior/);
  expect(stderr).toContain('Did you mean "mu"?');
});

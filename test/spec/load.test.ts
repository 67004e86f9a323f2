import { Ajv } from "ajv";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { InputError } from "../../src/common/errors.ts";
import { times } from "../../src/common/lists.ts";
import { loadRuns } from "../../src/spec/load.ts";
import { parseSetting } from "../../src/spec/read/setting.ts";
import { readSpecFile } from "../../src/spec/read/spec-file.ts";
import { toPlain } from "../../src/spec/read/tree.ts";
import { SPEC_SCHEMA } from "../../src/spec/schema.ts";
import { specText } from "../../src/spec/write.ts";
import { project } from "../support/project.ts";

const FILTER = "model: { type: rule_filter }\n";

function load(text, { set = [], others = {} } = {}) {
  return loadRuns({ files: [project({ "specs/a.yaml": text, ...others }).path("specs/a.yaml")], set });
}

async function problemsOf(text, options?) {
  const error = await load(text, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return error.problems.map(({ place, message }) => `${place?.line}:${place?.column} ${message}`);
}

describe("errors", () => {
  test("all come at once, each at its place", async () => {
    const text = [
      "model:",
      "  type: rule_filter",
      "  max_dim: 3",
      "priors:",
      "  eps: beta(1, x)",
      "  nu: 0.1",
      "  n_particles: normal(5, 1)",
      "task:",
      "  blocks: many",
      "scenario: { type: statik }",
    ];
    expect(await problemsOf(text.join("\n"))).toEqual([
      '3:3 model.max_dim: unknown key. Did you mean "max_dims"?',
      '5:16 priors.eps: expected a number, but found "x".',
      '6:3 priors.nu: the model has no such parameter. Did you mean "mu"?',
      expect.stringMatching(
        /^7:16 priors.n_particles: this prior gives values from -∞ to ∞.*normal\(5, 1, lower=1, upper=10000\)/,
      ),
      '9:11 task.blocks: expected a whole number, but found "many".',
      expect.stringMatching(/^10:19 scenario.type: expected static, .* Did you mean "static"\?/),
    ]);
  });

  test.each([
    ["", "this file is empty"],
    ["seed: 1", "model: this key is needed"],
    ["model:\n\ttype: rule_filter", "this line has a tab"],
    [`${FILTER}seed: 1\nseed: 2`, "written twice"],
    [`${FILTER}---\npriors: { eps: 0.1 }`, "2:1 a second document starts here"],
    ["model: { type: rule_filter, nested_prob: beta(2, 2) }", "give this prior as priors.nested_prob"],
    [`${FILTER}scenario: drift`, "Write { type: drift }"],
    [`${FILTER}validation: { checks: sbc }`, "square brackets"],
    [`${FILTER}data:\n  file: *.csv`, 'put it in quotes: "*.csv"'],
    [`${FILTER}name: 2024`, "Put it in quotes"],
    [`${FILTER}name: ../outside`, "name: expected a folder name"],
    [`${FILTER}priors: { eps: .nan }`, "priors.eps: expected a number or a prior"],
    [`${FILTER}priors: { eps: 0.1, mu: 0, n_particles: 5 }`, "nothing to estimate"],
    [`${FILTER}inference: { method: nuts }`, "inference.method: nuts needs a likelihood"],
    [`${FILTER}task: { order: observed }`, "needs data.file"],
    [`${FILTER}extends: a.yaml`, "in a circle"],
    [`${FILTER}extends: gone.yaml`, "there is no file"],
    [`${FILTER}sweep: { seed: 3 }`, "a list of values"],
    [`${FILTER}sweep: { seed: [1, 1] }`, "List each value once"],
  ])("%j: %s", async (text, message) => {
    expect((await problemsOf(text)).join()).toContain(message);
  });

  test("a data setting that only the file's reader can judge has its place too", async () => {
    const others = { "specs/d.csv": "subject,trial,height,position,feedback,response\n1,1,1,2,0,0\n" };
    const problems = await problemsOf(`${FILTER}data:\n  file: d.csv\n  columns: { respons: key }`, { others });
    expect(problems).toEqual([expect.stringMatching(/^4:14 data.columns.respons: .*Did you mean "response"/)]);
  });

  test("an error in an extended file names that file", async () => {
    const error = await load("extends: base.yaml", { others: { "specs/base.yaml": `${FILTER}sed: 1` } }).catch(
      (thrown) => thrown,
    );
    expect(error.message).toMatch(/base\.yaml:2:1: sed: unknown key/);
  });
});

describe("limits", () => {
  const list = (count) => `[${Array.from({ length: count }, (_, i) => i + 1)}]`;
  const aliases = Array.from({ length: 12 }, (_, i) => `a${i + 1}: &a${i + 1} [${Array(9).fill(`*a${i}`).join(", ")}]`);
  test.each([
    ["size", `${FILTER}# ${"x".repeat(3_000_000)}`, /limit/],
    ["nesting", `${FILTER}x: ${"[".repeat(50_000)}${"]".repeat(50_000)}`, /nested more than 32/],
    ["aliases", ["a0: &a0 [1]", ...aliases].join("\n"), /aliases .* limit/],
    ["aliases of many anchors", `x: [${times(20_000, (i) => `&a${i} 1, *a${i}`)}]`, /aliases .* limit/],
    ["keys in a section", FILTER + times(50_000, (i) => `k${i}: 1`).join("\n"), /more than 2,000 keys/],
    ["values", `x: ${list(200_000)}`, /more than 100,000 values/],
    ["stray brackets", `x: ${"]".repeat(500_000)}`, /^1:4 this is not valid YAML/],
    ["draws", `${FILTER}data: { simulate: { participants: 30000 } }`, /2,000 draws for each of 30,000 .*rulepf infer/],
    ["test draws", `${FILTER}validation: { test_sets: 1e5, test_draws: 1e4 }`, /test_draws: .*limit of 50,000,000/],
    ["an alias inside itself", "a: &a [*a]", /nested more than 32/],
    ["sweep size", `${FILTER}sweep: { seed: ${list(100)}, task.blocks: ${list(11)} }`, /1,100 runs/],
  ])("%s", async (_, text, message) => {
    expect((await problemsOf(text)).join()).toMatch(message);
  });

  test("leave room for the resolved spec of the largest table of stimuli", async () => {
    const header = [...times(16, (i) => `feature_${i}`), "category"];
    const rows = times(2000, (row) => [...times(16, (i) => (row + i) / 7), row % 2]);
    const others = { "specs/stimuli.csv": [header, ...rows].join("\n") };
    const [run] = await load(`${FILTER}task: { stimuli: stimuli.csv, blocks: 1 }`, { others });
    expect(toPlain(readSpecFile(project({ "spec.yaml": specText(run, "a", ".") }).path("spec.yaml")))).toMatchObject({
      task: { stimuli: { length: 2000 } },
    });
  });

  test("depth of extends", async () => {
    const others = Object.fromEntries(
      Array.from({ length: 30 }, (_, i) => [`specs/${i}.yaml`, `extends: ${i + 1}.yaml`]),
    );
    expect((await problemsOf("extends: 0.yaml", { others })).join()).toContain("limit of 20 files");
  });
});

describe("merging", () => {
  const others = {
    "specs/base.yaml": `${FILTER}name: base\npriors: { mu: 0.1, eps: 0.2 }\nscenario: { type: contingent_shift, streak: 4 }`,
  };

  test("mappings merge, null removes, a new type starts afresh, and the name is not inherited", async () => {
    const [{ spec, name }] = await load("extends: base.yaml\npriors: { eps: null }\nscenario: { type: static }", {
      others,
    });
    expect(spec.priors).toEqual({ eps: "logit_normal(0, 1.5)", n_particles: "log_uniform(1, 100)", mu: 0.1 });
    expect(spec.scenario).toEqual({ type: "static" });
    expect(name).toBe("a");
  });

  test("another model leaves behind the priors that it has no use for", async () => {
    const set = ["model.type=rule_mixture", "priors.eps=beta(1,9)"];
    const [{ spec }] = await load("extends: base.yaml", { others, set });
    expect(spec.priors).toEqual({ eps: "beta(1, 9)" });
  });

  test("a new type keeps the settings and swept values that came before it", async () => {
    const set = ["scenario.max_flips=1", "scenario.type=contingent_shift"];
    const runs = await load(`${FILTER}sweep: { scenario.streak: [4, 6] }`, { set });
    expect(runs.map(({ spec }) => spec.scenario)).toEqual(
      [4, 6].map((streak) => ({ type: "contingent_shift", streak, max_flips: 1 })),
    );
  });

  test("null asks for the default, whether or not the key was there", async () => {
    const runs = await load(`${FILTER}scenario: { type: contingent_shift }\nsweep: { scenario.max_flips: [1, null] }`);
    expect(runs.map(({ spec }) => spec.scenario.max_flips)).toEqual([1, undefined]);
    const [{ spec }] = await load("extends: base.yaml\ncandidates: { free: { priors: { mu: null } }, fixed: {} }", {
      others,
    });
    expect(spec.priors.mu).toBe("logit_normal(-3, 1.5)");
  });

  test("a name may have accents, however they are stored", async () => {
    const name = "Müller".normalize("NFD");
    expect((await load(`${FILTER}name: ${name}`))[0].name).toBe(name);
  });

  test("--set gives a run a readable name of its own", async () => {
    const names = await Promise.all(
      ["logit_normal(-2, 1)", "logit_normal(2, 1)"].map(
        async (prior) => (await load(FILTER, { set: [`priors.eps=${prior}`] }))[0].name,
      ),
    );
    expect(names).toEqual(["a--eps=logit_normal_-2_1", "a--eps=logit_normal_2_1"]);
  });

  test("a sweep is the product of its lists, and priors in them need no quotes", async () => {
    const runs = await load(
      `${FILTER}priors: { mu: beta(1, 9) }\nsweep:\n  priors.eps: [beta(1, 2), beta(3, 4, upper=0.4)]\n  seed: [1, 2]`,
    );
    expect(runs.map(({ spec }) => [spec.priors.eps, spec.priors.mu, spec.seed].join(" "))).toEqual([
      "beta(1, 2) beta(1, 9) 1",
      "beta(1, 2) beta(1, 9) 2",
      "beta(3, 4, upper=0.4) beta(1, 9) 1",
      "beta(3, 4, upper=0.4) beta(1, 9) 2",
    ]);
  });

  test("long settings and swept values still make a name that a folder can have", async () => {
    const checks = "[prior_predictive, loss, sbc, coverage, recovery, contraction]";
    const keys = ["priors.eps", "priors.mu", "priors.nested_prob", "priors.top_frac"];
    const swept = keys.map((key) => `${key}: [logit_normal(-2.25, 1.25)]`);
    const set = [`validation.checks=${checks}`, "training.simulations=50000", "inference.audit.participants=0"];
    const [{ name }] = await load(`${FILTER}name: ${"n".repeat(60)}\nsweep: { ${swept} }`, { set });
    expect(name.length).toBeLessThanOrEqual(255);
  });

  test("--set pins a swept key", async () => {
    expect((await load(`${FILTER}sweep: { seed: [1, 2] }`, { set: ["seed=7"] })).map(({ spec }) => spec.seed)).toEqual([
      7,
    ]);
  });

  test("a check that only another method could run is left out", async () => {
    const [{ spec }] = await load(`${FILTER}validation: { checks: [loss, prior_predictive] }`, {
      set: ["inference.method=smc"],
    });
    expect(spec.validation.checks).toEqual(["prior_predictive"]);
  });
});

describe("--set", () => {
  test("any text gives a setting or a located error", () => {
    const holds = (text) => {
      try {
        return parseSetting(text).path.length > 0;
      } catch (error) {
        return error instanceof InputError && error.problems[0].place.file === "--set";
      }
    };
    fc.assert(
      fc.property(
        fc.oneof(
          fc.string(),
          fc.string().map((value) => `a.b=${value}`),
        ),
        holds,
      ),
      { seed: 1, numRuns: 1000 },
    );
  });

  test("a pattern for files needs no second pair of quotes", () => {
    expect(toPlain(parseSetting("data.file=*.csv").value)).toBe("*.csv");
  });

  test("printing and then parsing gives the same value", () => {
    const roundTrips = (value) =>
      void expect(JSON.stringify(toPlain(parseSetting(`a=${JSON.stringify(value)}`).value))).toBe(
        JSON.stringify(value),
      );
    fc.assert(fc.property(fc.jsonValue({ maxDepth: 3 }), roundTrips), { seed: 1 });
  });
});

test("a resolved spec reads alike in YAML 1.1 and 1.2", async () => {
  const [run] = await load(`${FILTER}priors: { mu: 1e-7 }`);
  const text = specText(run, "no", ".");
  expect(text).toContain("mu: 1.0e-7");
  expect(parse(text, { version: "1.1" })).toEqual(parse(text));
});

test("the schema is valid JSON Schema", () => {
  expect(new Ajv().validateSchema(JSON.parse(JSON.stringify(SPEC_SCHEMA)))).toBe(true);
});

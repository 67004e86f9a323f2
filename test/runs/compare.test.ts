import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, utimesSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { project } from "../support/project.ts";
import { betaMoments, COUNTS, RATES, snapshot, titlesWith } from "./support/tiny.ts";

const EXACT = `${RATES}inference: { method: quadrature }\ndata: { file: counts.csv }\n`;
const TESTED = "checks: [coverage, recovery], test_sets: 10, test_draws: 20, recovery: { repeats: 1 }";
const MODELS = `
model: { type: mpt }
inference: { method: quadrature }
data: { file: counts.csv }
validation: { checks: [] }
report: { formats: [] }
candidates:
  one: { model: { name: 1HT } }
  two: { model: { name: 2HT } }
sweep:
  candidates.one.model_prior: [1, 1000]
`;

const { rulepf, attempt, write, path, json } = project({
  "counts.csv": COUNTS,
  "others.csv": COUNTS.replace("35,15", "25,25"),
  "grid.yaml": `${EXACT.replace("checks: []", TESTED)}sweep:\n  priors.h: ["beta(2, 2)", "beta(40, 40)"]\n`,
  "partly.yaml": EXACT.replace("counts.csv", "others.csv"),
  "models.yaml": MODELS,
  "failing.yaml": `${RATES}inference: { method: npe }\ntraining: { simulations: 320 }\nsweep:\n  training.learning_rate: [1e30, 0.01]\n`,
});
const SPECS = ["failing.yaml", "grid.yaml", "partly.yaml", "models.yaml"];
const CELLS = ["grid--h=beta_2_2", "grid--h=beta_40_40"];
const compared = async (...args) => JSON.parse((await rulepf("compare", ...args, "--json")).stdout);
let first = { exitCode: 0, stdout: "", stderr: "" };

beforeAll(async () => {
  first = await attempt("run", ...SPECS, "--threads", "1");
});

describe("sweeps", () => {
  test("report a failing cell at once, carry on with the rest, and say how to compare them", () => {
    expect(first.exitCode).toBe(1);
    expect(first.stderr).toMatch(
      /\[failing--training.learning_rate=1e\+30\] Train the network: FAILED.*Write the report: done/s,
    );
    expect(readdirSync(path("runs")).filter((name) => name.startsWith("failing"))).toEqual([
      "failing--training.learning_rate=0.01",
    ]);
    expect(first.stdout).toMatch(/To compare these 2 runs: rulepf compare runs.grid --out/);
  });

  test("compute a task that cells share once", () => {
    expect(first.stderr.match(/Simulate the demo participant: done/g)).toHaveLength(1);
  });

  test("resume with just the cell that failed", async () => {
    const plans = JSON.parse((await rulepf("plan", ...SPECS, "--json")).stdout);
    const unfinished = plans.filter((plan) => titlesWith("run", plan).length > 0);
    expect(unfinished.map(({ name }) => name)).toEqual(["failing--training.learning_rate=1e+30"]);
  });
});

describe("compare", () => {
  test("gives each participant's shift in posterior SDs, and says which conclusions depend on the prior", async () => {
    const { shifts, conclusions, caveats, settings } = await compared("grid");
    const [before, after] = [betaMoments(42, 12), betaMoments(80, 50)];
    const shiftOf = (parameter) => shifts.find((row) => row.subject === "007" && row.parameter === parameter);
    expect(shiftOf("h").shift).toBeCloseTo(
      (after.mean - before.mean) / Math.sqrt((before.sd ** 2 + after.sd ** 2) / 2),
      0.8,
    );
    expect(shiftOf("h").sdRatio).toBeCloseTo(after.sd / before.sd, 1);
    expect(Math.abs(shiftOf("f").shift)).toBeLessThan(0.1);
    expect(new Set(shifts.map(({ subject }) => subject))).toEqual(new Set(["007", "=b"]));
    expect(settings.map(({ key }) => key)).toEqual(["priors.h"]);
    expect(conclusions[0]).toBe("Conclusions about h depend on the prior; those about f hardly do.");
    expect(caveats).toEqual([
      expect.stringMatching(/NRMSE and contraction are not comparable across different priors/),
    ]);
  });

  test("sets only the same responses against each other, and says when the data differ", async () => {
    const { shifts, caveats } = await compared(CELLS[0], "partly");
    expect(new Set(shifts.map(({ subject }) => subject))).toEqual(new Set(["007"]));
    expect(caveats[0]).toContain("only partly the same data");
    const apart = await compared("partly", "failing");
    expect([apart.shifts, apart.conclusions]).toEqual([[], []]);
    expect(apart.caveats[0]).toMatch(/B fitted other data than A, so .* not comparable/);
  });

  test("compares comparisons of models", async () => {
    const { stdout } = await rulepf("compare", "models");
    expect(stdout).toMatch(/candidates.one.model_prior +1 +1000/);
    expect(stdout).toMatch(/B +one +[\d.]+ +2 of 2/);
    expect(stdout).toMatch(/Conclusions about the most probable model.* depend on the prior/);
  });

  test("draws a page from folders that were moved away from their cache and data", async () => {
    const moved = project();
    for (const [at, name] of [...CELLS, "models--candidates.one.model_prior=1"].entries())
      cpSync(path(`runs/${name}`), moved.path(`kept/${at}`), { recursive: true });
    const { stdout } = await moved.rulepf("compare", "kept/0", "kept/1/", "kept/2", "--out", "page");
    expect(stdout).toMatch(/Page: page.compare\.html/);
    const page = moved.read("page/compare.html");
    for (const part of [
      "Conclusions about h depend",
      "Participant =b",
      "compare_shifts",
      "compare_models",
      "A: h, r = ",
      "Claimed coverage",
    ])
      expect(page).toContain(part);
    expect(page).not.toMatch(/NaN|undefined|(src|href)="http/);
    expect(moved.csv("page/compare_shifts.csv").map(({ subject }) => subject)).toEqual(["007", "'=b", "007", "'=b"]);
    expect(existsSync(moved.path("runs"))).toBe(false);
  });

  test.each([
    [["partly"], "has no earlier result"],
    [["partly", "runs/partly"], "all the same run"],
    [["gird"], 'Did you mean "grid"?'],
    [["grid", "--out", "runs/partly"], "is a run folder"],
  ])("refuses %j", async (args, message) => {
    expect(await attempt("compare", ...args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
  });
});

test("list shows every finished run, and passes over other folders", async () => {
  write("runs/notes/manifest.json", "{ not a run");
  const runs = JSON.parse((await rulepf("list", "--json")).stdout);
  expect(runs).toHaveLength(6);
  expect(runs.find(({ name }) => name === CELLS[1])).toMatchObject({
    sweep: "grid",
    model: "mpt",
    method: "quadrature",
  });
  expect((await rulepf("list")).stdout).toMatch(/one vs two +quadrature +2 +models--/);
});

describe("gc", () => {
  const names = () => readdirSync(path("runs/.cache"));
  const outsideCache = () => Object.entries(snapshot(path("runs"))).filter(([name]) => !name.startsWith(".cache"));
  const litter = ["result.123", "checkpoint", "lock"].map((ending) => `${"0".repeat(24)}.${ending}`);

  test("removes leftovers and unused results only, and nothing in a dry run", async () => {
    const keysOf = (run) => json(`runs/${run}/manifest.json`).tasks.map(({ key }) => `${key}.result`);
    const orphans = keysOf("partly").filter((key) => !keysOf(CELLS[0]).includes(key));
    rmSync(path("runs/partly"), { recursive: true });
    for (const name of [litter[0], litter[1], "mine.txt"]) write(`runs/.cache/${name}`, "x");
    mkdirSync(path(`runs/.cache/${litter[2]}`));
    // The failed sweep was long ago.
    for (const name of names()) utimesSync(path(`runs/.cache/${name}`), 0, 0);

    const [whole, folders] = [snapshot(path("runs")), outsideCache()];
    const dry = JSON.parse((await rulepf("gc", "--dry-run", "--json")).stdout);
    expect(snapshot(path("runs"))).toEqual(whole);
    expect(dry.removed.map(({ name }) => name)).toEqual(expect.arrayContaining([...orphans, ...litter]));

    expect((await rulepf("gc")).stdout).toMatch(/Kept .* that run folders use/);
    expect(names().sort()).toEqual([...dry.kept.map(({ name }) => name), "mine.txt"].sort());
    expect(names()).toEqual(expect.arrayContaining(CELLS.flatMap(keysOf)));

    await rulepf("gc", "--all");
    expect(names()).toEqual(["mine.txt"]);
    expect(outsideCache()).toEqual(folders);
  });
});

import { cpSync, existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { project } from "../support/project.ts";

const SPEC = `
model: { type: rule_filter }
training: { simulations: 4000 }
validation: { checks: [loss], test_sets: 50 }
`;

const { rulepf, attempt, read, write, path, json, csv } = project({ "specs/quick.yaml": SPEC });
const ran = (run) =>
  json(`runs/${run}/manifest.json`)
    .tasks.filter(({ status }) => status === "ran")
    .map(({ name }) => name);
let first = { stdout: "", stderr: "" };

beforeAll(async () => {
  first = await rulepf("run", "specs/quick.yaml", "--threads", "1");
  await rulepf("simulate", "specs/quick.yaml", "--count", "3", "--out", "people.csv");
});

describe("run", () => {
  test("writes a run folder, with results on standard output and progress on standard error", () => {
    expect(readdirSync(path("runs/quick"))).toEqual(
      expect.arrayContaining(["spec.yaml", "report.html", "checks.json", "network", "figures", "posterior_demo.csv"]),
    );
    expect(json("runs/quick/manifest.json")).toMatchObject({ format: 1, seed: 2026, backend: "wasm" });
    expect(csv("runs/quick/draws.csv")).toHaveLength(2000);
    expect(first.stdout).toMatch(/Report: runs.quick.report\.html/);
    expect(first.stderr).toContain("Train the network: done");
  });

  test("gives the same bytes at any thread count", async () => {
    await rulepf("run", "specs/quick.yaml", "--threads", "3", "--runs-dir", "other");
    expect(json("other/quick/manifest.json").files).toEqual(json("runs/quick/manifest.json").files);
  });

  test("is fully cached the second time, and from the folder's own spec", async () => {
    for (const spec of ["specs/quick.yaml", "runs/quick/spec.yaml"]) {
      await rulepf("run", spec);
      expect(ran("quick")).toEqual([]);
    }
    expect(existsSync(path("runs/.history"))).toBe(false);
  });

  test("trains nothing for a new check, and keeps the user's files and the earlier result", async () => {
    write("runs/quick/figures/mine.txt", "my notes");
    write("specs/quick.yaml", SPEC.replace("[loss]", "[loss, contraction]"));
    await rulepf("run", "specs/quick.yaml");
    expect(ran("quick")).toContain("contraction");
    expect(ran("quick")).not.toContain("train");
    expect(read("runs/quick/figures/mine.txt")).toBe("my notes");
    const [earlier] = readdirSync(path("runs/.history/quick"));
    expect(json(`runs/.history/quick/${earlier}/checks.json`)).toHaveLength(1);
  });

  test.each([
    ["a bad spec", ["--set", "task.blocks=0"], 2, "task.blocks: expected at least 1"],
    ["a missing data file", ["--set", "data.file=gone.csv"], 2, "gone.csv"],
    ["a failed task", ["--set", "training.learning_rate=1e30"], 1, "Train the network"],
  ])("%s leaves the earlier folder as it was", async (_, args, status, message) => {
    const before = read("runs/quick/manifest.json");
    const { exitCode, stderr } = await attempt("run", "specs/quick.yaml", "--name", "quick", ...args);
    expect([exitCode, stderr]).toEqual([status, expect.stringContaining(message)]);
    expect(stderr).not.toMatch(/\n\s+at /);
    expect(read("runs/quick/manifest.json")).toBe(before);
  });

  test("never lets two spec files share a folder", async () => {
    write("elsewhere/quick.yaml", SPEC);
    expect(await attempt("run", "elsewhere/quick.yaml")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("--name"),
    });
  });

  test("exits 3 for a failed check under --strict only", async () => {
    write("specs/hasty.yaml", "model: { type: rule_mixture }\ninference: { draws: 80, nuts: { draws: 20 } }");
    const args = ["run", "specs/hasty.yaml", "--set", "validation.checks=[mcmc]", "--set", "report.formats=[]"];
    expect((await attempt(...args)).exitCode).toBe(0);
    expect((await attempt(...args, "--strict")).exitCode).toBe(3);
  });
});

describe("infer", () => {
  test("works from a moved folder without the cache, and gives the run's own draws", async () => {
    await rulepf(
      "run",
      "specs/quick.yaml",
      "--set",
      "data.file=people.csv",
      "--set",
      "inference.audit.participants=0",
      "--name",
      "people",
    );
    renameSync(path("runs/people"), path("moved"));
    await rulepf("infer", "moved", "people.csv", "--out", "fits", "--runs-dir", "nowhere");
    expect(readFileSync(path("fits/draws.csv")).equals(readFileSync(path("moved/draws.csv")))).toBe(true);
    expect(csv("fits/summary.csv").map(({ subject }) => subject)).toEqual([..."111222333"]);
  });

  test("takes a run by its name, and says what it read and left out", async () => {
    const where = ["--set", "data.where.subject.not=2"];
    const { stdout } = await rulepf("infer", "quick", "people.csv", "--out", "two", ...where);
    expect(stdout).toMatch(/Left out 64 rows.*2 participants/s);
  });

  test.each([
    ["--draws", "25"],
    ["--set", "inference.draws=25"],
  ])("%s %s sets the number of draws", async (...option) => {
    await rulepf("infer", "runs/quick", "people.csv", "--out", "few", ...option);
    expect(csv("few/draws.csv")).toHaveLength(3 * 25);
  });

  test("refuses participants outside the training, and says what to do", async () => {
    await rulepf("simulate", "specs/quick.yaml", "--count", "1", "--out", "short.csv", "--set", "task.blocks=2");
    const { exitCode, stderr } = await attempt("infer", "runs/quick", "short.csv", "--out", "refused");
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/Participant 1 .*16 trials.*--exact/s)]);
    expect(existsSync(path("refused"))).toBe(false);
    await rulepf("infer", "runs/quick", "short.csv", "--out", "exact", "--exact");
    expect(csv("exact/evidence.csv")).toHaveLength(1);
    const { stdout } = await rulepf("infer", "runs/quick", "people.csv", "--out", "exact");
    expect(stdout).toMatch(/no part of these results: exact.evidence\.csv/);
  });

  test("refuses a network whose folder's spec has been given another prior", async () => {
    cpSync(path("runs/quick"), path("edited"), { recursive: true });
    write("edited/spec.yaml", read("edited/spec.yaml").replace("logit_normal(0, 1.5)", "uniform(0.3, 0.5)"));
    expect(await attempt("infer", "edited", "people.csv", "--out", "x")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/spec\.yaml is missing or has been changed.*--set/),
    });
  });

  test.each([
    [["--out", "runs/quick"], "is a run folder"],
    [["--out", "people.csv"], "expected a folder, but people.csv is a file"],
    [["--out", "x", "--set", "model.max_dims=1"], "trained with another model"],
    [["--out", "x", "--draws", "many"], "Expected a whole number"],
  ])("refuses %j", async (args, message) => {
    expect(await attempt("infer", "runs/quick", "people.csv", ...args)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

test("simulate refuses a folder for its file", async () => {
  expect(await attempt("simulate", "specs/quick.yaml", "--out", "specs")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("specs is a folder"),
  });
});

test("simulate writes true parameters beside the trials", () => {
  const rows = csv("people.csv");
  expect(rows).toHaveLength(3 * 64);
  expect(Object.keys(rows[0])).toEqual(
    expect.arrayContaining(["subject", "trial", "height", "feedback", "response", "p_response", "eps", "mu"]),
  );
});

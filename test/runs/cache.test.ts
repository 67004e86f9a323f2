import { appendFileSync, copyFileSync, cpSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { execa } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { packageFile } from "../../src/common/package.ts";
import { project } from "../support/project.ts";
import { snapshot, titlesWith } from "./support/tiny.ts";

const SPEC = `
model: { type: rule_filter }
priors: { mu: "logit_normal(-3, 1.5)" }
task: { blocks: 2, stimuli: kruschke }
inference: { draws: 200, smc: { tolerance: 1e-7 } }
training: { simulations: 1000, batch_size: 50 }
validation: { checks: [] }
report: { formats: [] }
`;

const { rulepf, read, write, path, json, dir } = project({ "specs/tiny.yaml": SPEC });
const run = (...args) => rulepf("run", "specs/tiny.yaml", "--threads", "1", ...args);
const plan = async (...args) => JSON.parse((await rulepf("plan", "specs/tiny.yaml", "--json", ...args)).stdout)[0];
const manifest = () => json("runs/tiny/manifest.json");
const resultOf = (title) => path(`runs/.cache/${manifest().tasks.find((task) => task.title === title).key}.result`);

beforeAll(async () => {
  expect((await plan()).tasks.flatMap(({ reasons }) => reasons)).toContain("it has not been run before");
  expect(snapshot(dir)).not.toHaveProperty("runs");
  await run();
});

test("comments, key order, spelling, a new name and a moved project rerun nothing", async () => {
  const reordered = SPEC.replace("blocks: 2, stimuli: kruschke", "stimuli: kruschke, blocks: 2").split("\n").reverse();
  const moved = project({
    "specs/renamed.yaml": `# Mine\n${reordered.join("  # so\n").replace("1000", "1e3").replace("-3, ", "-3.0,")}`,
  });
  cpSync(path("runs"), moved.path("runs"), { recursive: true });
  await moved.rulepf("run", "specs/renamed.yaml");
  expect(titlesWith("ran", moved.json("runs/renamed/manifest.json"))).toEqual([]);
  expect(moved.read("runs/renamed/spec.yaml")).toBe(read("runs/tiny/spec.yaml").replace("tiny", "renamed"));
});

test("YAML 1.1 and 1.2 read a run's spec alike", () => {
  const text = read("runs/tiny/spec.yaml");
  expect(text).toContain("tolerance: 1.0e-7");
  expect(parse(text, { version: "1.1" })).toEqual(parse(text));
});

test("a truncated, altered or misplaced entry is noticed, and computed again to the same bytes", async () => {
  const { files } = manifest();
  truncateSync(resultOf("Train the network"), 500);
  const bytes = readFileSync(resultOf("Write the draws"));
  bytes[bytes.length - 9] ^= 1;
  writeFileSync(resultOf("Write the draws"), bytes);
  copyFileSync(resultOf("Summarise the estimates"), resultOf("Fit the participants"));

  const damaged = ["Train the network", "Fit the participants", "Write the draws"];
  const blamed = (await plan()).tasks.filter(({ reasons }) => /damaged/.test(reasons[0]));
  expect(blamed.map(({ title }) => title)).toEqual(damaged);
  await run();
  expect(titlesWith("ran", manifest())).toEqual(damaged);
  expect(manifest().files).toEqual(files);
});

test("a change to the simulator's code is never served from the cache", async () => {
  const copy = project();
  for (const part of ["dist", "templates", "package.json"])
    cpSync(packageFile(part), copy.path(part), { recursive: true });
  symlinkSync(packageFile("node_modules"), copy.path("node_modules"), "junction");
  const planned = async () => {
    const args = [copy.path("dist/cli/main.js"), "plan", "specs/tiny.yaml", "--json"];
    return JSON.parse((await execa(process.execPath, args, { cwd: dir })).stdout)[0];
  };
  expect(titlesWith("run", await planned())).toEqual([]);

  for (const file of ["dist/models/rule-filter/grammar.js", "dist/wasm/rule-filter.wasm"]) {
    appendFileSync(copy.path(file), " ");
    for (const { reasons } of (await planned()).tasks) expect(reasons).toEqual(["rulepf's own code has changed"]);
    copyFileSync(packageFile(file), copy.path(file));
  }
});

describe("after a prior is edited", () => {
  const REASON = "priors.mu: logit_normal(-3, 1.5) → beta(30, 70)";
  beforeAll(() => write("specs/tiny.yaml", SPEC.replace("logit_normal(-3, 1.5)", "beta(30, 70)")));

  test("plan gives the one reason for every rerun, in words and as a graph, and writes nothing", async () => {
    const before = snapshot(dir);
    const { stdout } = await rulepf("plan", "specs/tiny.yaml");
    expect(stdout.match(/because .*/g)).toEqual([`because ${REASON}`]);
    expect(stdout).toMatch(/Cached\n +1 +Simulate the demo participant\n/);
    const graph = (await rulepf("plan", "specs/tiny.yaml", "--mermaid")).stdout;
    expect(graph).toContain(`t2["Train the network<br>${REASON}"]:::run`);
    expect(graph).toMatch(/^flowchart LR\n.*t3\["Fit the participants"\].*t2 --> t3/s);
    expect(snapshot(dir)).toEqual(before);
  });

  test("plan finds the reason for a run of another name too", async () => {
    for (const args of [
      ["--set", "inference.draws=200"],
      ["--name", "elsewhere"],
    ]) {
      const { tasks } = await plan(...args);
      expect(tasks.find(({ name }) => name === "train").reasons).toEqual([REASON]);
    }
  });

  test("run computes just what was planned, and compare shows before against after", async () => {
    const [planned, summary] = [await plan(), read("runs/tiny/summary.csv")];
    expect((await run()).stdout).toMatch(/To see what changed: rulepf compare runs.tiny$/);
    expect(titlesWith("ran", manifest())).toEqual(titlesWith("run", planned));

    const { runs, settings, conclusions, caveats } = JSON.parse((await rulepf("compare", "tiny", "--json")).stdout);
    expect(runs.map(({ name }) => name)).toEqual(["tiny@1", "tiny"]);
    expect(read(`${runs[0].folder}/summary.csv`)).toBe(summary);
    expect(settings).toEqual([{ key: "priors.mu", values: ["logit_normal(-3, 1.5)", "beta(30, 70)"] }]);
    expect(conclusions[0]).toMatch(/^Conclusions about [^;]*mu depend on the prior/);
    // The demo participant is the same one.
    expect(caveats.join()).not.toContain("other data");
  });

  test("undoing the edit computes nothing, and loses neither result", async () => {
    write("specs/tiny.yaml", SPEC);
    await run();
    expect(titlesWith("ran", manifest())).toEqual([]);
    const { stdout } = await rulepf("compare", "runs/tiny@1");
    expect(stdout).toMatch(/priors.mu +beta\(30, 70\) +logit_normal\(-3, 1.5\)/);
    await expect(rulepf("compare", "tiny@2")).rejects.toThrow("only 1 earlier result");
  });
});

test("reweighting uses the folded prior, under which a prior and its mirror image are one", async () => {
  await rulepf("simulate", "specs/tiny.yaml", "--count", "1", "--out", "one.csv", "--threads", "1");
  const epsUnder = async (prior) => {
    await rulepf("infer", "runs/tiny", "one.csv", "--out", "fit", "--threads", "1", "--set", `priors.eps=${prior}`);
    return Number(/,eps,([^,]+)/.exec(read("fit/summary.csv"))[1]);
  };
  const [low, mirrored] = [await epsUnder("logit_normal(-2, 0.3)"), await epsUnder("logit_normal(2, 0.3)")];
  expect(low).toBeCloseTo(0.12, 1);
  expect(mirrored).toBeCloseTo(low, 4);
});

test("a setting that was fixed in training cannot be given a prior by reweighting", async () => {
  const args = ["infer", "runs/tiny", "one.csv", "--out", "fit", "--set", "priors.nested_prob=beta(2, 2)"];
  await expect(rulepf(...args)).rejects.toThrow(/trained with nested_prob fixed at 0.25.*retrain/);
});

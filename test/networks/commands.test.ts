import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { packageFile } from "../../src/common/package.ts";
import { project } from "../support/project.ts";

const SPEC = `
model: { type: mpt }
inference: { method: npe }
training: { simulations: 5000 }
validation: { checks: [] }
`;
const RUN = ["run", "spec.yaml", "--threads", "1"];

describe("where only wasm is installed", () => {
  test.each(["tensorflow", "webgpu"])("asking for %s is an error that says how to add it", async (backend) => {
    const { attempt, path } = project({ "spec.yaml": SPEC });
    const { exitCode, stderr } = await attempt(...RUN, "--backend", backend);
    expect(exitCode).toBe(2);
    expect(stderr).toMatch(new RegExp(`The ${backend} back end cannot be used[^]*npm install \\S+@\\d`));
    expect(existsSync(path("runs/spec"))).toBe(false);
  });

  test("doctor says so, and how fast it is", async () => {
    const { stdout } = await project().rulepf("doctor");
    expect(stdout).toMatch(/wasm works, on CPU\.\n.*\d \(mlp\)/);
    expect(stdout).toContain("npm install webgpu@");
    expect(stdout).toContain("auto chooses wasm");
  });
});

test("a loss that explodes fails the run, names the step, and is not cached", async () => {
  const { attempt } = project({ "spec.yaml": SPEC });
  for (let time = 0; time < 2; time++) {
    const { exitCode, stderr } = await attempt(...RUN, "--set", "training.learning_rate=1e6");
    expect(exitCode).toBe(1);
    expect(stderr).toMatch(/stopped being a finite number at step \d/);
  }
});

test("draws stay inside a prior, however narrow or wide", async () => {
  const { rulepf, csv } = project({
    "spec.yaml": `${SPEC}priors: { d: "uniform(0.3, 0.301)", g: "logit_normal(0, 1000)" }`,
  });
  await rulepf(...RUN);
  const draws = csv("runs/spec/draws.csv");
  expect(draws).toHaveLength(2000);
  expect(draws.every(({ d, g }) => d >= 0.3 && d <= 0.301 && g !== "" && g >= 0 && g <= 1)).toBe(true);
});

test("more stored simulations than memory could hold are refused", async () => {
  const settings = ["--set", "training={mode: offline, simulations: 1e7}"];
  const { exitCode, stderr } = await project({ "spec.yaml": SPEC }).attempt(...RUN, ...settings);
  expect(exitCode).toBe(2);
  expect(stderr).toContain("at most 250,000 offline");
});

test("the book's network runs offline, and a new process gives the same draws", async () => {
  const { rulepf, read, json } = project({
    "spec.yaml": `
extends: ${JSON.stringify(packageFile("specs/book/smoke.yaml"))}
training: { simulations: 64, validation_sets: 8, epochs: 2 }
inference: { draws: 50, audit: { participants: 0 } }
validation: { checks: [] }
data: { file: people.csv }
`,
  });
  await rulepf(
    "simulate",
    packageFile("specs/book/smoke.yaml"),
    "--count",
    "2",
    "--out",
    "people.csv",
    "--threads",
    "1",
  );
  await rulepf(...RUN);
  expect(json("runs/spec/network/network.json").history.step).toEqual([2, 4]);
  await rulepf("infer", "runs/spec", "people.csv", "--out", "again", "--draws", "50", "--threads", "1");
  expect(read("again/draws.csv")).toBe(read("runs/spec/draws.csv"));
});

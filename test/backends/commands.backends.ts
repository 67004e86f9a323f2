import { expect, test } from "vitest";
import { project } from "../support/project.ts";

const SPEC = `
model: { type: rule_filter }
architecture: { summary: { width: 16 } }
training: { simulations: 2000, batch_size: 200 }
validation: { checks: [] }
`;
const BACKENDS = ["wasm", "tensorflow", "webgpu"];

test("doctor finds that all three work, and auto passes over those without a GPU", async () => {
  const { backends, auto } = JSON.parse((await project().rulepf("doctor", "--json")).stdout);
  expect(backends.map(({ backend }) => backend)).toEqual(BACKENDS);
  for (const { device, speeds } of backends) {
    expect(device.isGpu).toBe(false);
    expect(speeds.mlp).toBeGreaterThan(speeds.transformer);
  }
  expect(auto).toBe("wasm");
});

test.each(BACKENDS)("a network trained on %s gives the same posterior on all three", async (trainedOn) => {
  const { rulepf, json, csv } = project({ "spec.yaml": SPEC });
  await rulepf("run", "spec.yaml", "--backend", trainedOn, "--threads", "2");
  expect(json("runs/spec/manifest.json").backend).toBe(trainedOn);
  await rulepf("simulate", "spec.yaml", "--count", "2", "--out", "people.csv");
  for (const backend of BACKENDS) {
    await rulepf("infer", "runs/spec", "people.csv", "--out", backend, "--backend", backend, "--threads", "1");
    const ratios = csv(`${backend}/summary.csv`).map((row, i) => row.mean / csv("wasm/summary.csv")[i].mean);
    expect(ratios).toHaveLength(6);
    for (const ratio of ratios) expect(ratio).toBeCloseTo(1, 2);
  }
});

test("auto does not choose a software adapter", async () => {
  const { rulepf, json } = project({ "spec.yaml": SPEC });
  expect((await rulepf("run", "spec.yaml")).stderr).toContain("Networks compute on wasm");
  expect(json("runs/spec/manifest.json").backend).toBe("wasm");
});

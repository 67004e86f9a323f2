import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { listTemplates, startFrom } from "../../dist/runs/templates.js";
import { loadRuns } from "../../dist/spec/load.js";
import { project } from "../support/project.ts";

test("init writes a spec that is ready to run, and never overwrites", async () => {
  const { rulepf, attempt, read, write } = project();
  await rulepf("init");
  expect((await rulepf("check", "specs/static.yaml")).stdout).toContain("static is ready to run");

  write("specs/static.yaml", "mine");
  write("schema/spec.schema.json", "mine too");
  expect(await attempt("init")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--name") });
  await rulepf("init", "--name", "pilot");
  expect([read("specs/static.yaml"), read("schema/spec.schema.json")]).toEqual(["mine", "mine too"]);
  expect(read("specs/pilot.yaml")).toContain("rulepf run specs/pilot.yaml");
  expect((await attempt("init", "drfit")).stderr).toContain('Did you mean "drift"?');
});

test.each(listTemplates())("the template $name stands alone in an empty folder", async ({ name, about }) => {
  const { dir, read } = project();
  const home = process.cwd();
  onTestFinished(() => process.chdir(home));
  process.chdir(dir);
  const { spec } = startFrom(name);
  expect(about).not.toBe("");
  expect(existsSync(join(dirname(spec), /\$schema=(\S+)/.exec(read(spec))[1]))).toBe(true);
  expect((await loadRuns({ files: [spec] })).length).toBeGreaterThan(0);
});

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, beforeEach, expect, inject, test } from "vitest";
import { killAllIn, processesIn, until } from "../support/servers.ts";
import { type Sshd, startSshd } from "../support/sshd.ts";
import { AWKWARD, study } from "../support/study.ts";

const far = join(inject("farFolder"), AWKWARD);
let sshd: Sshd;
let on: string[];
const here = study(() => ({ RULEPF_SSH_CONFIG: sshd.config }));

beforeAll(async () => {
  sshd = await startSshd(inject("farFolder"));
  on = ["--on", `ssh://root@127.0.0.1:${sshd.port}${far}`];
  await here.runLocally();
});
beforeEach(() => {
  here.release();
  rmSync(join(far, "runs"), { recursive: true, force: true });
});
afterAll(async () => {
  killAllIn(far);
  await sshd?.stop();
});

test("gives a local run's files, and computes nothing that either side has", async () => {
  expect(await here.finish("a", on)).toContain("Train the network: done");
  expect(here.manifest("a")).toMatchObject({ files: here.manifest("local").files, target: "ssh", device: "CPU" });
  expect(here.ran("a")).toContain("train");
  await here.finish("a");
  expect(here.ran("a")).toEqual([]);

  await here.finish("b", on);
  expect(here.ran("b")).toEqual([]);

  const names = readdirSync(join(far, "runs"), { recursive: true, encoding: "utf8" });
  expect(names.filter((name) => statSync(join(far, "runs", name)).mode & 0o077)).toEqual([]);
  expect([far, here.dir, process.env.HOME ?? ""].filter((folder) => existsSync(join(folder, "pwned")))).toEqual([]);

  rmSync(join(far, "runs"), { recursive: true });
  await here.finish("a", [...on, "--set", "inference.draws=100", "--name", "study"]);
  expect(here.ran("a")).toContain("draws");
  expect(here.ran("a")).not.toContain("train");
});

test("works on through a cut connection, and the same command goes back to it", async () => {
  const { command } = await here.startSlowly("cut", on);
  sshd.cut();
  expect(await command).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("the work goes on there") });
  expect(await here.expectToResume("cut", on)).toContain("Going back to the work");
});

test("stops the work on Ctrl-C, and sends the checkpoint to a machine that lacks it", async () => {
  const { command } = await here.startSlowly("stopped", on);
  command.kill("SIGINT");
  expect((await command).exitCode).toBe(130);
  await until(() => processesIn(far).length === 0);
  rmSync(join(far, "runs"), { recursive: true });
  await here.expectToResume("stopped", on);
});

test("reports a task that fails there, and writes no folder", async () => {
  const { exitCode, stderr } = await here.start("failed", [
    ...on,
    "--set",
    "training.learning_rate=1e30",
    "--name",
    "study",
  ]);
  expect(stderr).toContain("Train the network: The loss stopped being a finite number");
  expect(exitCode).toBe(1);
  expect(existsSync(here.path("failed/study"))).toBe(false);
});

test("a bundle's script leaves a whole run folder", async () => {
  await here.rulepf("bundle", "study.yaml");
  // Unpacked where the libraries are installed already.
  mkdirSync(far, { recursive: true });
  await execa("tar", ["-xzf", here.path("study.tar.gz"), "--strip-components=1"], { cwd: far });
  await execa("sh", [join(far, "run.sh"), "--threads", "1"]);
  const { "spec.yaml": _, ...expected } = here.manifest("local").files;
  const { files } = JSON.parse(readFileSync(join(far, "runs/study/manifest.json"), "utf8"));
  expect(files).toEqual({ ...expected, "spec.yaml": expect.any(String) });
});

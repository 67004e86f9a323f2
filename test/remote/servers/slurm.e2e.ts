import { afterAll, beforeAll, beforeEach, expect, inject, test } from "vitest";
import { until } from "../support/servers.ts";
import { startSlurm } from "../support/slurm.ts";
import { AWKWARD, study } from "../support/study.ts";

const on = ["--on", "slurm"];
let slurm: Awaited<ReturnType<typeof startSlurm>>;
const here = study(() => slurm.env);

beforeAll(async () => {
  slurm = await startSlurm(inject("farFolder"));
  await here.runLocally();
});
beforeEach(() => here.release());
afterAll(() => slurm?.stop());

test("a sweep is one job for what its cells share and then an array, and gives a local run's files", async () => {
  const sweep = ["--set", "sweep={inference.draws: [100, 200]}"];
  const said = await here.finish(AWKWARD, [...on, ...sweep, "--partition", "main", "--hours", "0.5"]);
  expect(said).toMatch(/job 1: 1 task in 1 array element\n.*job 2: \d+ tasks in 2 array elements/);
  expect(await slurm.ask("squeue", "--states=all", "--noheader", "--format=%l")).toMatch(/^(30:00\n?)+$/);
  const { files, target } = here.manifest(AWKWARD, "study--inference.draws=200");
  const local = here.manifest("local").files;
  expect([files["draws.csv"], files["summary.csv"], target]).toEqual([
    local["draws.csv"],
    local["summary.csv"],
    "slurm",
  ]);
  await here.finish(AWKWARD, sweep);
  expect(here.manifest(AWKWARD, "study--inference.draws=100").tasks.filter(({ status }) => status === "ran")).toEqual(
    [],
  );
});

test("a killed job is a failure, and the next try goes on from its checkpoint", async () => {
  const { command } = await here.startSlowly("killed", on);
  await slurm.ask("scancel", "--partition=main", "--full", "--signal=KILL");
  expect(await command).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("ended before its work did") });
  await here.expectToResume("killed", on);
});

test("jobs outlive a closed terminal and are not submitted twice, and Ctrl-C cancels them", async () => {
  const { command } = await here.startSlowly("left", on);
  command.kill("SIGHUP");
  await command;
  const again = here.start("left", on);
  await new Promise((resolve) => again.stderr.once("data", resolve));
  again.kill("SIGINT");
  expect(await again).toMatchObject({ exitCode: 130, stderr: expect.stringMatching(/^Going back to the Slurm jobs/) });
  await until(slurm.isIdle);
  expect(await slurm.ask("squeue", "--states=all", "--noheader", "--sort=-i", "--format=%T")).toMatch(/^CANCELLED/);
});

test("passes on Slurm's reason for refusing a job", async () => {
  const refused = await here.start("refused", [...on, "--partition", "none"]);
  expect(refused).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("invalid partition") });
});

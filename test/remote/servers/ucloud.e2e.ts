import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, afterEach, beforeAll, beforeEach, expect, inject, test } from "vitest";
import { killAllIn, processesIn } from "../support/servers.ts";
import { type Sshd, startSshd } from "../support/sshd.ts";
import { AWKWARD, study } from "../support/study.ts";
import { startUcloud, TOKEN } from "../support/ucloud.ts";

const mount = inject("farFolder");
const far = join(mount, AWKWARD);
const on = ["--on", "ucloud"];
let sshd: Sshd;
let cloud: Awaited<ReturnType<typeof startUcloud>>;
const here = study(() => ({
  UCLOUD_URL: cloud?.url,
  UCLOUD_TOKEN: TOKEN,
  UCLOUD_DRIVE: `/1234/${AWKWARD}`,
  UCLOUD_MOUNT: mount,
  RULEPF_SSH_CONFIG: sshd.config,
}));

beforeAll(async () => {
  sshd = await startSshd(mount);
  await here.runLocally();
  rmSync(join(far, "runs"), { recursive: true, force: true });
});
beforeEach(async () => {
  here.release();
  cloud = await startUcloud(sshd, far);
});
afterEach(() => {
  cloud.stop();
  killAllIn(far);
  expect(cloud.others.map(({ status }) => status.state)).toEqual(["IN_QUEUE", "IN_QUEUE", "IN_QUEUE"]);
});
afterAll(() => sshd?.stop());

test("a job that is interrupted, expires or is cancelled is a failure, and the next try goes on from it", async () => {
  const interrupted = await here.startSlowly("a", on);
  const ours = [...processesIn(far), ...processesIn(here.dir).filter(({ pid }) => pid !== interrupted.command.pid)];
  expect(ours.map(({ command }) => command).join()).toMatch(/^(?=.*work\/main\.js)(?=.*ssh\0-T)/s);
  expect(JSON.stringify(ours)).not.toContain(TOKEN);
  interrupted.command.kill("SIGINT");
  expect((await interrupted.command).exitCode).toBe(130);
  expect(cloud.live()).toEqual([]);

  for (const [state, message] of [
    ["SUCCESS", "was cancelled or crashed"],
    ["EXPIRED", "ran out of time"],
  ]) {
    const { command } = await here.startSlowly(state, on);
    cloud.end(cloud.live()[0], state);
    expect(await command).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(message) });
    expect(existsSync(here.path(`${state}/study`))).toBe(false);
  }

  const said = await here.expectToResume("EXPIRED", on);
  expect(here.manifest("EXPIRED")).toMatchObject({
    target: "ucloud cpu-amd-zen5-16-vcpu",
    backend: "wasm",
    device: "CPU",
  });
  expect([cloud.created.length, cloud.live().length]).toEqual([4, 0]);
  await here.finish("EXPIRED");
  expect(here.ran("EXPIRED")).toEqual([]);

  expect(said).not.toContain(TOKEN);
  expect((await execa("grep", ["-rlF", TOKEN, here.dir, join(far, "runs")], { reject: false })).exitCode).toBe(1);
  expect(() => readFileSync(sshd.knownHosts)).toThrow("ENOENT");
});

test("one job is made despite a lost reply, a lost connection and a killed command", async () => {
  cloud.faults.add("lost reply");
  const args = [...on, "--force"];
  const { command } = await here.startSlowly("b", args);
  const isBack = new Promise((resolve) =>
    command.stderr.on("data", (text) => /Going back/.test(text) && resolve(true)),
  );
  sshd.cut();
  await isBack;
  command.kill("SIGKILL");
  await command;
  expect(await here.expectToResume("b", args)).toContain("Found UCloud job 5000");
  expect([cloud.created.length, cloud.live().length]).toEqual([1, 0]);
});

test("says loudly that a job could not be stopped, keeps the run, and stops the job next time", async () => {
  cloud.faults.add("cannot stop");
  expect(await here.start("c", on)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("JOB 5000 COULD NOT BE STOPPED"),
  });
  expect(here.manifest("c").files).toEqual(here.manifest("local").files);
  cloud.faults.clear();
  await here.finish("c", on);
  expect([cloud.created.length, cloud.live().length]).toEqual([1, 0]);
});

test.each([
  ["a bad token", () => ({ env: { UCLOUD_TOKEN: `${TOKEN}-old` } }), 0, "Create an API token"],
  ["a refused job", () => ({ fault: "no room" }), 0, "choose a smaller --machine"],
  ["a full queue", () => ({ fault: "full queue", args: ["--queue-minutes", "0.01"] }), 1, "queue is full"],
  ["a missing key", () => ({ env: { RULEPF_SSH_CONFIG: sshd.configWithUnknownKey } }), 1, "Upload your public key"],
  [
    "a GPU that cannot be used",
    () => ({ args: ["--machine", "gpu-nvidia-b200-1-mig.1g"] }),
    1,
    "--machine cpu-amd-zen5-16-vcpu",
  ],
])("%s gets advice, trains nothing and leaves no job running", async (_, arrange, jobs, advice) => {
  const { env, fault, args = [] } = arrange() as { env?: object; fault?: "no room"; args?: string[] };
  if (fault) cloud.faults.add(fault);
  const { exitCode, all } = await here.start("d", [...on, "--force", ...args], env);
  expect(all).toContain(advice);
  expect(all).not.toMatch(new RegExp(`${TOKEN}|Train the network`));
  expect([exitCode, cloud.created.length, cloud.live().length]).toEqual([1, jobs, 0]);
});

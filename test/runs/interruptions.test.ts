import { existsSync, mkdirSync, readdirSync, renameSync, utimesSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { execa, execaSync } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { digest } from "../../src/common/digest.ts";
import { BIN, project } from "../support/project.ts";
import { RATES, snapshot, titlesWith, untilCacheHas } from "./support/tiny.ts";

const SPEC = `${RATES}inference: { method: npe }\ntraining: { simulations: 30000, batch_size: 32 }\n`;
const RUN = ["run", "tiny.yaml", "--threads", "1"];
const hasSignals = process.platform !== "win32";

/** Two processes on one cache, with the most ruthless gc going on beside them. */
const shared = project({ "tiny.yaml": SPEC });
let files = {};

beforeAll(async () => {
  const both = ["tiny", "twin"].map((name) => shared.rulepf(...RUN, "--name", name));
  await untilCacheHas(both[0], shared.path("runs/.cache"), ".wanted", 2);
  if (hasSignals) {
    await untilCacheHas(both[0], shared.path("runs/.cache"), ".result");
    for (const child of both) child.kill("SIGSTOP");
    const { removed, kept } = JSON.parse((await shared.rulepf("gc", "--all", "--json")).stdout);
    for (const child of both) child.kill("SIGCONT");
    expect(removed).toEqual([]);
    expect(kept.map(({ name }) => name).join()).toContain(".result");
  }
  await Promise.all(both);
  files = shared.json("runs/tiny/manifest.json").files;
});

test("two processes on one cache both finish, and compute each task once", () => {
  const manifests = ["tiny", "twin"].map((name) => shared.json(`runs/${name}/manifest.json`));
  const ran = manifests.flatMap((manifest) => titlesWith("ran", manifest));
  expect(ran.sort()).toEqual(manifests[0].tasks.map(({ title }) => title).sort());
  expect(manifests[1].files["draws.csv"]).toBe(files["draws.csv"]);
  expect(readdirSync(shared.path("runs/.cache")).filter((name) => !/\.(result|json)$/.test(name))).toEqual([]);
});

test.runIf(hasSignals)("after Ctrl-C and kill -9, a run goes on unaided to the same bytes", async () => {
  const { attempt, rulepf, path, json } = project({ "tiny.yaml": SPEC });
  const cache = path("runs/.cache");
  const left = (ending) => readdirSync(cache).filter((name) => name.endsWith(ending));

  // Checkpoints go by the clock, so pausing the process brings one on without the work.
  const first = attempt(...RUN);
  await untilCacheHas(first, cache, ".result");
  while (left(".checkpoint").length === 0 && first.exitCode === null) {
    first.kill("SIGSTOP");
    await sleep(5100);
    first.kill("SIGCONT");
    await sleep(300);
  }
  first.kill("SIGINT");
  expect(await first).toMatchObject({ exitCode: 130, stderr: expect.stringContaining("Run the same command again") });
  expect(left(".lock")).toEqual([]);
  await rulepf("gc");
  expect(left(".checkpoint")).toHaveLength(1);

  const second = attempt(...RUN);
  await untilCacheHas(second, cache, ".result", 3);
  second.kill("SIGKILL");
  expect((await second).stderr).toContain("Train the network: going on from where it was stopped");
  expect(left(".lock").length).toBeGreaterThan(0);
  expect(existsSync(path("runs/tiny"))).toBe(false);

  await rulepf(...RUN);
  expect(titlesWith("cached", json("runs/tiny/manifest.json"))).toContain("Train the network");
  expect(json("runs/tiny/manifest.json").files).toEqual(files);
});

test("a run killed between the two steps of replacing its folder loses none of the user's files", async () => {
  shared.write("runs/tiny/notes.txt", "mine");
  renameSync(shared.path("runs/tiny"), shared.path(`runs/.staging/${digest("tiny")}`));
  mkdirSync(shared.path(`runs/.staging/${digest("tiny")}.lock`));
  utimesSync(shared.path(`runs/.staging/${digest("tiny")}.lock`), 0, 0);
  await shared.rulepf(...RUN);
  expect(shared.read("runs/tiny/notes.txt")).toBe("mine");
  expect(shared.json("runs/tiny/manifest.json").files).toEqual(files);
});

describe("a full disk", () => {
  const MORE = [...RUN, "--name", "tiny", "--set", "inference.draws=50000"];

  test("gives a clear error, leaves earlier results whole, and can be cleared with gc", async ({
    skip,
    onTestFinished,
  }) => {
    const disk = shared.path("small");
    mkdirSync(disk);
    const mount = execaSync("mount", ["-t", "tmpfs", "-o", "size=1m,nr_inodes=80", "tmpfs", disk], { reject: false });
    if (mount.failed) skip("a small disk cannot be mounted here");
    onTestFinished(() => void execaSync("umount", [disk]));
    await execa("cp", ["-r", shared.path("runs/.cache"), shared.path("runs/tiny"), disk]);
    const before = snapshot(`${disk}/tiny`);

    const { exitCode, stderr } = await shared.attempt(...MORE, "--runs-dir", "small");
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining("The disk is full")]);
    expect(stderr).not.toMatch(/\n\s+at /);
    expect(snapshot(`${disk}/tiny`)).toEqual(before);

    expect(() => {
      for (let file = 0; file < 80; file++) writeFileSync(`${disk}/filler${file}`, "");
    }).toThrow("ENOSPC");
    await shared.rulepf("gc", "--all", "--runs-dir", "small");
    expect(readdirSync(`${disk}/.cache`)).toEqual([]);
  });

  test.runIf(hasSignals)("that is met while the folder is written leaves the earlier one whole", async () => {
    shared.write("runs/tiny/figures/photo.jpg", new Uint8Array(3e6));
    shared.write("runs/tiny/summary.csv", "edited, so that the folder is written again");
    const before = snapshot(shared.path("runs/tiny"));
    const limited = ["-c", 'ulimit -f 2000; trap "" XFSZ; exec "$@"', "sh", process.execPath, BIN, ...RUN];
    const { exitCode, stderr } = await execa("sh", limited, { cwd: shared.dir, reject: false });
    expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/Write the run folder: A file has grown past/)]);
    expect(snapshot(shared.path("runs/tiny"))).toEqual(before);
    expect(readdirSync(shared.path("runs/.staging"))).toEqual([]);
  });
});

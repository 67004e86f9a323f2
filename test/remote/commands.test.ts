import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { execa } from "execa";
import { globSync } from "tinyglobby";
import { describe, expect, test } from "vitest";
import { sha256 } from "../../src/common/digest.ts";
import { packageFile } from "../../src/common/package.ts";
import { BIN, project } from "../support/project.ts";

const { dir, path, write } = project({ "a.yaml": "model: { type: mpt }\nvalidation: { checks: [] }\n" });
const CLOSED = { UCLOUD_URL: "http://127.0.0.1:1", UCLOUD_TOKEN: "", UCLOUD_DRIVE: "", UCLOUD_MACHINE: undefined };
const run = (args: string[], env = {}) =>
  execa(process.execPath, [BIN, "run", "a.yaml", ...args], { cwd: dir, env: { ...CLOSED, ...env }, reject: false });
const built = (module: string) => JSON.stringify(new URL(`../../dist/${module}.js`, import.meta.url));
const evaluate = (code: string, env = {}) =>
  execa(process.execPath, ["--input-type=module", "-e", code], { cwd: dir, env });

test("--dry-run prints the request, without the token, and writes nothing", async () => {
  const settings = ["--drive", "12/my study/", "--hours", "1.5", "--machine", "gpu-nvidia-b200-2-mig.1g"];
  const { stdout, stderr } = await run(["--on", "ucloud", "--dry-run", ...settings], { UCLOUD_TOKEN: "secret" });
  expect(JSON.parse(stdout).items).toMatchObject([
    {
      product: { id: "gpu-nvidia-b200-2-mig.1g", category: "gpu-nvidia-b200", provider: "ucloud" },
      resources: [{ type: "file", path: "/12/my study", readOnly: false }],
      timeAllocation: { hours: 1, minutes: 30, seconds: 0 },
      sshEnabled: true,
    },
  ]);
  expect(stdout + stderr).not.toContain("secret");
  expect(existsSync(path("runs"))).toBe(false);
});

test.each([
  [["--on", "uclod"], 'Did you mean "ucloud"?'],
  [["--dry-run"], "--dry-run applies only with --on ucloud"],
  [["--on", "ucloud"], "UCLOUD_TOKEN is not set"],
])("%j is refused", async (args, message) => {
  expect(await run(args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});

test("the tasks of every shipped spec reach another process unchanged", async () => {
  const files = globSync("*.yaml", { cwd: packageFile("specs"), absolute: true });
  const shared = `import fs from "node:fs"; import * as bytes from ${built("engine/bytes")};
    import { orderFor, tasksOf } from ${built("remote/work/order")}; import { digest } from ${built("common/digest")};
    const describe = (tasks) => console.log(tasks.length, digest(tasks.map((t) => [t.key, t.ingredients, String(t.job.run)])));`;
  const sent = await evaluate(`${shared}
    import { loadRuns } from ${built("spec/load")}; import { planRun } from ${built("plan/plan")};
    import { inOrder } from ${built("engine/task")};
    const plans = await Promise.all((await loadRuns({ files: ${JSON.stringify(files)} })).map(planRun));
    const tasks = inOrder(plans.flatMap(({ tasks }) => tasks));
    fs.writeFileSync("order", bytes.toBytes(orderFor(tasks, {})));
    describe(tasks);`);
  const received = await evaluate(`${shared} describe(await tasksOf(bytes.fromBytes(fs.readFileSync("order"))));`);
  expect(Number.parseInt(sent.stdout, 10)).toBeGreaterThan(100);
  expect(received.stdout).toBe(sent.stdout);
});

test("the other machine can neither store nor ask for anything outside the errand", async () => {
  const { stdout } = await evaluate(`
    import fs from "node:fs"; import { Channel } from ${built("remote/ssh/channel")};
    import { PassThrough } from "node:stream";
    const wire = new PassThrough(); wire.pipe(fs.createWriteStream("replies"));
    const channel = new Channel(new PassThrough(), wire);
    for (const key of ["../../escaped", "0".repeat(24)]) await channel.send({ type: "parcel", key, kind: "result", value: 1 });
    await channel.send({ type: "lacks", items: [{ key: "private", kind: "result" }] });
    await channel.send({ type: "end", error: "That is all." });
    const { writeSealed } = await import(${built("engine/sealed-file")});
    fs.mkdirSync("guarded/.cache", { recursive: true });
    writeSealed("guarded/.cache/private.result", "another study".repeat(3));`);
  write("fake/ssh", '#!/bin/sh\ncase "$*" in *far-side*) cat replies; cat >heard ;; *) cat >/dev/null ;; esac\n');
  await execa("chmod", ["+x", path("fake/ssh")]);
  const { stderr } = await run(["--on", "ssh://127.0.0.1:1", "--runs-dir", "guarded"], {
    PATH: `${path("fake")}:${process.env.PATH}`,
  });
  expect(stdout + stderr).toContain("That is all.");
  expect(globSync("**/*.result", { cwd: dir, dot: true })).toEqual(["guarded/.cache/private.result"]);
  const heard = readFileSync(path("heard"), "utf8")
    .split("rulepf.")
    .map((line) => Buffer.from(line, "base64").toString());
  expect(heard.at(-2)).toContain("none");
  expect(heard.join()).not.toContain("another study");
});

describe.runIf(process.platform === "linux")("on a machine without Node", () => {
  const name = `node-${process.version}-linux-${process.arch}`;
  const mirror = `mirror/${process.version}`;

  /** The mirror is a folder, and its Node is ours, with an npm that installs nothing. */
  async function install(folder: string, checksum?: string) {
    write(`${name}/bin/node`, `#!/bin/sh\nexec "${process.execPath}" "$@"\n`);
    write(`${name}/bin/npm`, "#!/bin/sh\nmkdir node_modules\n");
    write("old/node", "#!/bin/sh\nexit 1\n");
    write(`${mirror}/SHASUMS256.txt`, "");
    await execa("chmod", ["-R", "+x", name, "old"], { cwd: dir });
    await execa("tar", ["-czf", `${mirror}/${name}.tar.gz`, name], { cwd: dir });
    write(
      `${mirror}/SHASUMS256.txt`,
      `${checksum ?? sha256(readFileSync(path(`${mirror}/${name}.tar.gz`)))}  ${name}.tar.gz\n`,
    );
    const env = { NODEJS_ORG_MIRROR: `file://${path("mirror")}` };
    await execa(process.execPath, [BIN, "bundle", "a.yaml", "--backend", "wasm", "--out", `${folder}.tar.gz`], {
      cwd: dir,
      env,
    });
    await execa("tar", ["-xzf", `${folder}.tar.gz`], { cwd: dir });
    symlinkSync(packageFile("node_modules"), path(`${folder}/node_modules`));
    return execa("sh", [path(`${folder}/run.sh`), "--help"], {
      env: { PATH: `${path("old")}:${process.env.PATH}` },
      reject: false,
    });
  }

  test("one is installed, and runs rulepf", async () => {
    expect((await install("good")).stdout).toMatch(/Installing Node.*Usage: rulepf run/s);
  });

  test("a damaged download is refused, and nothing is left", async () => {
    expect((await install("bad", "0".repeat(64))).stderr).toContain("does not match its checksum");
    expect(readdirSync(path("bad/.rulepf"))).toEqual([]);
  });
});

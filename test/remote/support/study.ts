import { existsSync, readdirSync, rmSync } from "node:fs";
import { execa } from "execa";
import { expect } from "vitest";
import { BIN, project } from "../../support/project.ts";
import { until } from "./servers.ts";

/** Would create a file named `pwned`, or fall apart, if a shell ever read it as code. */
export const AWKWARD = `it's a "$(touch pwned)" \`touch pwned\` 100%j;`;

const SPEC = `
model: { type: count_module, file: model.js }
inference: { method: npe, draws: 200 }
training: { simulations: 6000, validation_sets: 10 }
validation: { checks: [] }
report: { formats: [svg] }
data: { file: data/*.csv }
`;

/** Tallies its simulations, and crawls while `brake` exists, so that a test can cut in on a machine of any speed. */
const model = (brake: string, tally: string) => `
import { appendFileSync, existsSync } from "node:fs";
import { drawBinomial } from "rulepf";
export default {
  parameters: [{ name: "p", range: [0, 1], prior: "beta(2, 2)" }],
  simulate({ p }, [trials], random) {
    appendFileSync(${JSON.stringify(tally)}, ".");
    if (existsSync(${JSON.stringify(brake)})) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    const [hit, false_alarm] = [drawBinomial(trials.old, p, random), drawBinomial(trials.new, 1 - p, random)];
    return { kind: "counts", counts: { hit, miss: trials.old - hit, false_alarm, correct_rejection: trials.new - false_alarm } };
  },
};`;

/** A tiny study that is fitted with a network. Each test gives it a runs folder of its own. */
export function study(environment: () => Record<string, string>) {
  const here = project({
    "study.yaml": SPEC,
    [`data/${AWKWARD}.csv`]: "subject,hit,miss,false_alarm,correct_rejection\nann,40,10,12,38\nbo,31,19,20,30\n",
  });
  here.write("model.js", model(here.path("brake"), here.path("tally")));
  const manifest = (runs: string, name = "study") => here.json(`${runs}/${name}/manifest.json`);
  const start = (runs: string, args: string[] = [], env = {}) =>
    execa(process.execPath, [BIN, "run", "study.yaml", "--runs-dir", runs, "--threads", "1", ...args], {
      cwd: here.dir,
      env: { TMPDIR: here.dir, ...environment(), ...env },
      reject: false,
      all: true,
    });
  const finish = async (...args: Parameters<typeof start>) => {
    const { exitCode, all } = await start(...args);
    expect(exitCode, all).toBe(0);
    return all;
  };
  const hasCheckpoint = (runs: string) =>
    existsSync(here.path(`${runs}/.cache`)) &&
    readdirSync(here.path(`${runs}/.cache`)).some((name) => name.endsWith(".checkpoint"));
  let fromScratch = 0;
  const release = () => rmSync(here.path("brake"), { force: true });

  return {
    ...here,
    manifest,
    start,
    finish,
    release,
    /** The run that the others are compared with. */
    async runLocally() {
      await finish("local");
      fromScratch = here.read("tally").length;
    },
    ran: (runs: string) => manifest(runs).tasks.flatMap(({ name, status }) => (status === "ran" ? [name] : [])),
    /** Resolves once a checkpoint of the training is in the local cache. */
    async startSlowly(runs: string, args: string[]) {
      here.write("brake", "");
      const command = start(runs, args);
      const early = command.then(({ all }) => Promise.reject(new Error(`It ended too soon:\n${all}`)));
      await Promise.race([early, until(() => hasCheckpoint(runs))]);
      return { command };
    },
    /** Finishes the run, and expects that to go on from a checkpoint and to match the one in `local`. */
    async expectToResume(runs: string, args: string[]) {
      release();
      here.write("tally", "");
      const said = await finish(runs, args);
      expect(here.read("tally").length).toBeLessThan(fromScratch);
      expect(manifest(runs).files).toEqual(manifest("local").files);
      return said;
    },
  };
}

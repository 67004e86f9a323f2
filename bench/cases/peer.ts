import { execa, parseCommandString } from "execa";
import { significant } from "../../src/common/words.ts";
import { accuracyOf } from "../accuracy.ts";
import type { Case } from "../harness.ts";

/** 100 new participants who share one order. RULEPF_PEER is a command to race, with {trials} and {draws} for its files. */
const peer: Case = async (bench) => {
  const spec = bench.spec("static");
  await bench.rulepf("simulate", spec, "--out", "one-order.csv", "--set", "task.order=fixed", "--set", "seed=101");
  const run = ["run", spec, "--set", "data.file=one-order.csv", "--runs-dir", "race", "--name", "ours"];
  const ours = await bench.time("rulepf run, cold, with checks and report", run);
  await bench.rulepf("infer", "race/ours", "one-order.csv", "--exact", "--out", "race/exact");

  const command = process.env.RULEPF_PEER?.replace("{trials}", "one-order.csv").replace("{draws}", "peer.csv");
  if (command) {
    const { durationMs } = await execa({ cwd: bench.folder })`${parseCommandString(command)}`;
    bench.record({ name: "the peer", value: durationMs / 1000, unit: "s" });
    bench.record({
      name: "the peer's time over ours",
      value: durationMs / 1000 / ours.seconds,
      unit: "×",
      atLeast: 10,
    });
  }
  const theirs = command ? await accuracyOf(bench, "static", "peer.csv", "race/exact/draws.csv") : [];
  for (const [at, own] of (
    await accuracyOf(bench, "static", "race/ours/draws.csv", "race/exact/draws.csv")
  ).entries()) {
    for (const level of ["median", "p90"] as const) {
      const atMost = command ? significant(theirs[at][level]) : undefined;
      bench.record({
        name: `${own.parameter}: ${level} distance (the target is the peer's)`,
        value: own[level],
        unit: "SD",
        atMost,
      });
    }
  }
};

export default peer;

import type { Case } from "../harness.ts";

const PARTICIPANTS = 40;

const filter: Case = async (bench) => {
  await bench.time("specs/explore.yaml, cold", ["run", bench.spec("explore")]);
  await bench.rulepf("simulate", bench.spec("static"), "--count", String(PARTICIPANTS), "--out", "exact.csv");
  const settings = ["inference.method=smc", "data.file=exact.csv", "validation.checks=[]"];
  const { cpuSeconds } = await bench.rulepf(
    "run",
    bench.spec("static"),
    ...settings.flatMap((setting) => ["--set", setting]),
  );
  bench.record({
    name: `SMC on ${PARTICIPANTS} simulated participants, whole command`,
    value: cpuSeconds / PARTICIPANTS,
    unit: "CPU s each",
    atMost: 1,
  });
};

export default filter;

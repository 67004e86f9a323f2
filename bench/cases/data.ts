import type { Case } from "../harness.ts";

const data: Case = async (bench) => {
  await bench.rulepf("simulate", bench.spec("static"), "--count", "10000", "--out", "many.csv");
  const name = "check on 10,000 participants × 64 trials";
  const { peakMegabytes } = await bench.time(name, ["check", bench.spec("static"), "--set", "data.file=many.csv"], 5);
  bench.record({ name: `${name}, memory`, value: peakMegabytes, unit: "MB", atMost: 500 });
};

export default data;

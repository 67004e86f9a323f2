import type { Case } from "../harness.ts";

const groups: Case = async (bench) => {
  // All three specs share this network.
  await bench.rulepf("run", bench.spec("static"));
  await bench.time("specs/groups.yaml, given its network", ["run", bench.spec("groups")]);
  const thirty = ["--set", "validation.power.participants=[30]"];
  await bench.time("Power from 200 studies of 2 × 30, given the network", ["run", bench.spec("power"), ...thirty], 180);
};

export default groups;

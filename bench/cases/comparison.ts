import type { Case } from "../harness.ts";

const comparison: Case = async (bench) => {
  await bench.time("specs/mpt.yaml, cold", ["run", bench.spec("mpt")], 15);
  await bench.time("specs/mpt_hierarchical.yaml, cold", ["run", bench.spec("mpt_hierarchical")], 120);
};

export default comparison;

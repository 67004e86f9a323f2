import type { Case } from "../harness.ts";

const networks: Case = async (bench) => {
  await bench.time("run book/smoke, cold", ["run", bench.spec("book/smoke")], 120);
};

export default networks;

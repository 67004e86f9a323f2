import { loadRuns } from "../../src/spec/load.ts";
import { workflowsOf } from "../../src/spec/resolve/resolve.ts";
import { randomStream } from "../../src/stats/random.ts";
import type { Bench, Case, Usage } from "../harness.ts";

/** How time and memory grow with cores, training and participants. */
const scaling: Case = async (bench) => {
  await simulator(bench);

  const train = (name: string, simulations: number, threads: number): Promise<Usage> =>
    bench.rulepf(
      "run",
      bench.spec("static"),
      "--runs-dir",
      name,
      "--name",
      "run",
      "--threads",
      String(threads),
      "--set",
      `training.simulations=${simulations}`,
    );
  const [short, one, two] = [
    await train("short", 100_000, 2),
    await train("one", 800_000, 1),
    await train("two", 800_000, 2),
  ];
  bench.record({
    name: "a cold run on two cores against one",
    value: one.seconds / two.seconds,
    unit: "×",
    atLeast: 1.7,
  });
  bench.record({
    name: "peak memory with 8 times the training",
    value: two.peakMegabytes / short.peakMegabytes,
    unit: "×",
    atMost: 1.2,
  });

  const infer = async (count: number): Promise<Usage> => {
    await bench.time(`simulate ${count}`, [
      "simulate",
      bench.spec("static"),
      "--count",
      String(count),
      "--out",
      "many.csv",
    ]);
    return bench.time(`infer ${count}`, ["infer", "two/run", "many.csv", "--out", "many"]);
  };
  const [single, thousand, tenThousand] = [await infer(1), await infer(1000), await infer(10_000)];
  bench.record({
    name: "infer, for each participant",
    value: (tenThousand.seconds - single.seconds) / 10,
    unit: "ms",
    atMost: 3,
  });
  bench.record({ name: "  in CPU time", value: (tenThousand.cpuSeconds - single.cpuSeconds) / 10, unit: "ms" });
  bench.record({
    name: "infer 10,000 against 1,000",
    value: tenThousand.seconds / thousand.seconds,
    unit: "×",
    atMost: 12,
  });
  bench.record({ name: "infer 10,000, peak memory", value: tenThousand.peakMegabytes, unit: "MB", atMost: 1000 });
};

const LEARNERS = 500_000;

async function simulator(bench: Bench): Promise<void> {
  for (const name of ["static", "contingent_shift", "drift"]) {
    const [run] = await loadRuns({ files: [bench.spec(name)] });
    const { model, experiment, prior } = workflowsOf(run)[0].study;
    const random = randomStream(1);
    const began = performance.now();
    for (let learner = 0; learner < LEARNERS; learner++)
      model.simulate(prior.draw(random), experiment.drawDesign(random), random);
    const value = LEARNERS / (performance.now() - began);
    bench.record({
      name: `simulator on one core, ${name}`,
      value,
      unit: "k/s",
      atLeast: name === "static" ? 150 : undefined,
    });
  }
}

export default scaling;

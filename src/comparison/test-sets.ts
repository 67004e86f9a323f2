import { defineJob } from "../engine/job.ts";
import { type Task, task } from "../engine/task.ts";
import type { Participant } from "../experiment/data-set.ts";
import type { Comparison } from "../workflow/workflow.ts";
import type { Support } from "./support.ts";
import { FEWEST_DRAWS, weigh } from "./weigh.ts";

/** Counts often repeat, so each distinct data set is weighed once. */
export interface TestSet extends Participant {
  /** The candidate behind each simulation that gave these data. */
  origins: number[];
}

/** Simulated data sets with the support that was found in each. */
export interface Tested {
  sets: TestSet[];
  supports: Support[];
}

/** `validation.test_sets` data sets from the candidates, in proportion to their priors. */
export function testedOf(comparison: Comparison): { sets: Task<TestSet[]>; supports: Task<Support[]> } {
  const sets = testSets(
    comparison,
    "test",
    inProportion(comparison, comparison.candidates[0].workflow.analysis.validation.test_sets),
  );
  return {
    sets,
    supports: weigh(comparison, sets, { title: "Compare on the test data", stream: "test", draws: FEWEST_DRAWS }),
  };
}

export function inProportion({ candidates }: Comparison, total: number): number[] {
  return candidates.map(({ prior }) => Math.max(1, Math.round(total * prior)));
}

/** `counts` says how many come from each candidate. */
export function testSets({ candidates }: Comparison, stream: string, counts: number[]): Task<TestSet[]> {
  const simulated = candidates.map(({ name, workflow }, model) =>
    workflow.simulate(`Simulate test data: ${name}`, `${stream} ${model}`, counts[model]),
  );
  return task(poolJob, "Pool the test data", { simulated: { ...simulated } });
}

/** One entry for each simulation, repeats included. */
export function eachSimulation({ sets, supports }: Tested): { truth: number; support: Support }[] {
  return sets.flatMap(({ origins }, set) => origins.map((truth) => ({ truth, support: supports[set] })));
}

const poolJob = defineJob(
  import.meta.url,
  "pool",
  async ({ simulated }: { simulated: Record<number, Participant[]> }) => {
    const distinct = new Map<string, TestSet>();
    for (const [model, participants] of Object.values(simulated).entries()) {
      for (const { id, data } of participants) {
        const key = data.kind === "counts" ? JSON.stringify(data.counts) : `${model} ${id}`;
        const set = distinct.get(key) ?? { id: String(distinct.size + 1), data, origins: [] };
        distinct.set(key, set);
        set.origins.push(model);
      }
    }
    return [...distinct.values()];
  },
);

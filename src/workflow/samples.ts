import { defineJob } from "../engine/job.ts";
import { type Task, task } from "../engine/task.ts";
import type { Participant } from "../experiment/data-set.ts";
import type { Setup } from "../models/model.ts";
import { openStudy, setupOf } from "../models/study.ts";
import { type SimulateInput, simulateJob } from "./simulate.ts";
import type { Sample } from "./workflow.ts";

export interface SimulatedGroup {
  setup: Setup;
  count: number;
}

/** One participant with the model's demo values whatever the priors, so that runs across priors can be compared. */
export async function demoSample(setup: Setup): Promise<Sample> {
  const { model } = await openStudy(setup);
  const priors = Object.fromEntries(model.parameters.map(({ name, demo }) => [name, demo]));
  const input = { ...setupOf(setup), priors, count: 1, stream: "demo" };
  return { source: "demo", participants: task(demoJob, "Simulate the demo participant", input) };
}

export function simulatedSample(group: SimulatedGroup): Sample {
  return { source: "simulated", participants: simulateGroup(group, "Simulate the participants", "sample") };
}

export function groupedSample(groups: Record<string, SimulatedGroup>): Sample {
  const drawn = Object.entries(groups).map(([name, group]) => [
    name,
    simulateGroup(group, `Simulate ${name}`, `sample ${name}`),
  ]);
  const input = { names: Object.keys(groups).sort(), groups: Object.fromEntries(drawn) };
  return { source: "simulated", participants: task(joinJob, "Join the groups", input) };
}

function simulateGroup({ setup, count }: SimulatedGroup, title: string, stream: string): Task<Participant[]> {
  return task(simulateJob, title, { ...setupOf(setup), count, stream });
}

const demoJob = defineJob<SimulateInput, Participant[]>(import.meta.url, "demo", async (input, context) =>
  (await simulateJob.run(input, context)).map((participant) => ({ ...participant, id: "demo" })),
);

const joinJob = defineJob(
  import.meta.url,
  "join_groups",
  async (input: { names: string[]; groups: Record<string, Participant[]> }) =>
    input.names.flatMap((group) =>
      input.groups[group].map(
        (participant): Participant => ({ ...participant, id: `${group}-${participant.id}`, kept: { group } }),
      ),
    ),
);

import { countOf } from "../../common/words.ts";
import { describePeople } from "../../data/people.ts";
import { describeLengths } from "../../experiment/categorization/designs/designs.ts";
import type { Counts, Participant, Trials } from "../../experiment/data-set.ts";
import { modelDefinition } from "../../models/study.ts";
import { sum } from "../../stats/describe.ts";
import type { Workflow } from "../../workflow/workflow.ts";
import { inWords } from "./phrases.ts";
import { cite } from "./references.ts";

export interface Simulation {
  participants: number;
  groups?: Record<string, { participants?: number }>;
}

export function describeData(
  { sample: { participants }, setup: { model, task, scenario } }: Workflow,
  simulation?: Simulation,
): string[] {
  const { order, ...design } = task;
  const sentences = [
    Array.isArray(participants) ? describeSample(participants) : describeSimulation(simulation),
    order === "observed"
      ? "Simulations used the participants' own designs."
      : `Simulations used ${order === "fixed" ? "one fixed order of trials" : "a fresh order of trials each"}, with ${inWords(design)}.`,
    design.stimuli === "kruschke" && `The stimuli differed in height and position ${cite("Kruschke, 1993")}.`,
    modelDefinition(model.type).paradigm.name === "categorization" &&
      `The feedback followed a scenario with ${inWords(scenario)}.`,
  ];
  return ["## Data", sentences.filter(Boolean).join(" ")];
}

function describeSample(participants: Participant[]): string {
  const people = participants.flatMap(({ data }): (Counts | Trials)[] =>
    data.kind === "group" ? data.people : [data],
  );
  const lengths = people.map((data) => (data.kind === "counts" ? sum(Object.values(data.counts)) : data.shown.length));
  return `The data came from ${describePeople(people.length, describeLengths(lengths))}.`;
}

function describeSimulation(simulation?: Simulation): string {
  if (!simulation) return "The data were those of one simulated participant.";
  const sizes = Object.values(simulation.groups ?? { all: {} }).map(
    (group) => group.participants ?? simulation.participants,
  );
  const split = sizes.length > 1 ? ` in ${sizes.length} groups` : "";
  return `The data were those of ${countOf(sum(sizes), "simulated participant")}${split}.`;
}

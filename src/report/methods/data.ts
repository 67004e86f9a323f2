import { countOf, withCommas } from "../../common/words.ts";
import type { Counts, Participant, Trials } from "../../experiment/data-set.ts";
import { extent } from "../../findings/charts/distributions.ts";
import { modelDefinition } from "../../models/study.ts";
import { sum } from "../../stats/describe.ts";
import type { Workflow } from "../../workflow/workflow.ts";
import { inWords } from "./phrases.ts";
import { cite } from "./references.ts";

const SOURCES = {
  simulated: "The participants were simulated, as spec.yaml sets out under data.simulate.",
  demo: "The data were those of one simulated participant.",
};

export function describeData({
  sample: { source, participants },
  setup: { model, task, scenario },
}: Workflow): string[] {
  const { order, ...design } = task;
  const sentences = [
    source === "file" ? describeSample(participants as Participant[]) : SOURCES[source],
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
  const [fewest, most] = extent(lengths);
  const trials = `${fewest < most ? `${withCommas(fewest)} to ` : ""}${countOf(most, "trial")}`;
  return `The data came from ${countOf(people.length, "participant")}, with ${trials} each.`;
}

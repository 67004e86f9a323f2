import { runSession, type TrialDesign } from "../../experiment/categorization/session.ts";
import { ABSENT, type Counts, type Trials } from "../../experiment/data-set.ts";
import type { Experiment } from "../../experiment/experiment.ts";
import type { TreeDesign } from "../../experiment/trees/designs.ts";
import type { LearnerSource } from "../learner.ts";
import type { Model } from "../model.ts";
import { probability } from "./guard.ts";

export function sessionOf(learner: LearnerSource): Model<TrialDesign, Trials>["simulate"] {
  return (values, design, random) => runSession(learner.start(values, design.stimuli, random), design, random);
}

/** Throws unless a user's simulator gave a response for just those trials that the design has. */
export function checkTrials(data: Trials, { shown, missed }: TrialDesign): void {
  const lists = [data?.shown, data?.feedback, data?.response];
  if (data?.kind !== "trials" || !data.stimuli || !lists.every((list) => list?.length === shown.length)) {
    throw new Error(
      `it must return ${shown.length} trials, in the form that runSession(responder, design, random) gives.`,
    );
  }
  for (let trial = 0; trial < shown.length; trial++) {
    const response = data.response[trial];
    if (missed?.[trial] ? response !== ABSENT : response !== 0 && response !== 1) {
      const expected = missed?.[trial] ? "ABSENT, as design.missed asks" : "0 or 1";
      throw new Error(`it returned ${response} as the response on trial ${trial + 1}, which must be ${expected}.`);
    }
    if (data.pResponse) probability(data.pResponse[trial], "it gave a response");
  }
}

/** The check throws unless a user's simulator gave whole counts that add up to the design's trials. */
export function countChecker(experiment: Experiment): (data: Counts, design: TreeDesign) => void {
  return (data, [sizes]) => {
    if (data?.kind !== "counts" || !data.counts) throw new Error('it must return { kind: "counts", counts: { ... } }.');
    for (const [category, count] of Object.entries(data.counts)) {
      if (!Number.isInteger(count) || count < 0) throw new Error(`it returned ${count} as the count of ${category}.`);
    }
    const [found] = experiment.designOf(data) as TreeDesign;
    const tree = Object.keys(sizes).find((name) => found[name] !== sizes[name]);
    if (tree) throw new Error(`it must count every category of tree "${tree}", and ${sizes[tree]} trials in all.`);
  };
}

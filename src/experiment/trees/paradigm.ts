import { mean } from "../../stats/describe.ts";
import type { Counts, GroupCounts } from "../data-set.ts";
import type { Experiment, Paradigm, Procedure, Profile } from "../experiment.ts";
import { observedDesigns, plannedDesigns, type TreeDesign } from "./designs.ts";
import { countFeatures, groupFeatures, personRows, trialRows, weightedTrialRows } from "./encodings.ts";
import { resolveTreeTask, TREE_TASK_KEYS, type TreeTask } from "./task.ts";
import { isRecognition, sizesOf, type Trees, treeNames } from "./trees.ts";

export type TreeData = Counts | GroupCounts;

/** Items of several kinds, each answered in one of its tree's categories. */
export const TREES: Paradigm<TreeTask, TreeDesign, TreeData> = {
  name: "trees",
  taskKeys: TREE_TASK_KEYS,
  resolve({ task, scenario }, context) {
    resolveTreeTask(task, context);
    if (scenario.type !== "static") {
      context.problem(["scenario", "type"], "a processing tree has no feedback to change, so it takes no scenario.");
    }
  },
  designOf: (data, { task }) => designOf(task.trees, data),
  create: createExperiment,
};

function peopleIn(data: TreeData): Counts[] {
  return data.kind === "group" ? data.people : [data];
}

function designOf(trees: Trees, data: TreeData): TreeDesign {
  return peopleIn(data).map((person) => sizesOf(trees, person));
}

function createExperiment({ task, designs }: Procedure<TreeTask, TreeDesign>): Experiment<TreeDesign, TreeData> {
  const { trees } = task;
  const source = task.order === "observed" && designs ? observedDesigns(task, designs) : plannedDesigns(task);
  const encodings =
    task.people === undefined
      ? {
          features: () => countFeatures(trees),
          sequence: () => trialRows(trees, source.largest.trials),
          set: () => weightedTrialRows(trees),
        }
      : { features: () => groupFeatures(trees), sequence: () => personRows(trees, source.largest.people) };
  return {
    ...encodings,
    drawDesign: source.draw,
    designOf: (data) => designOf(trees, data),
    outside: (data) => source.outside(designOf(trees, data)),
    profile: rateProfile(trees),
    describe: () => [],
  };
}

/** Each category's rate within its tree, averaged over a group. Of two categories, one says it all. */
function rateProfile(trees: Trees): Profile<TreeData> {
  const names = isRecognition(trees) ? ["old", "new"] : treeNames(trees);
  const shown = names.flatMap((tree) =>
    trees[tree].slice(0, trees[tree].length === 2 ? 1 : undefined).map((category) => ({ tree, category })),
  );
  return {
    measure: "Rate",
    labels: shown.map(({ category }) => category),
    of(data) {
      const people = peopleIn(data).map((person) => ({ counts: person.counts, sizes: sizesOf(trees, person) }));
      return shown.map(({ tree, category }) =>
        mean(people.filter(({ sizes }) => sizes[tree] > 0).map(({ counts, sizes }) => counts[category] / sizes[tree])),
      );
    },
  };
}

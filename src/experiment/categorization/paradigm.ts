import { once } from "../../common/lists.ts";
import type { Typed } from "../../common/schema.ts";
import { ABSENT, type Stimuli, type Trials } from "../data-set.ts";
import type { Experiment, Paradigm, Procedure } from "../experiment.ts";
import type { Designs, Labelled } from "./designs/designs.ts";
import { observedDesigns } from "./designs/observed.ts";
import { plannedDesigns } from "./designs/planned.ts";
import { trialRows, trialSums } from "./encodings.ts";
import { undoReversals } from "./scenarios/contingent-shift.ts";
import { scenarioNamed } from "./scenarios/list.ts";
import type { TrialDesign } from "./session.ts";
import { type StimulusTable, tableOf } from "./table.ts";
import { CATEGORIZATION_KEYS, type CategorizationTask, resolveTask } from "./task.ts";

/** What a model of categorization may know about the designs that it will meet. */
export interface CategorizationExperiment extends Experiment<TrialDesign, Trials> {
  featureNames: string[];
  /** The most trials in any design. */
  longest: number;
  /** The designs' distinct stimulus tables: one, unless participants bring their own. */
  stimulusSets: Stimuli[];
  listedTrials: Designs["listedTrials"];
  /** The task's stimuli and categories, unless participants bring their own. */
  table?: StimulusTable;
  /** For each stimulus of one of those tables, the share of all trials that have it in category 1, less that for 0. */
  leanings(stimuli: Stimuli): Float64Array;
}

/** Stimuli that are sorted into two categories, with feedback. */
export const categorization: Paradigm<CategorizationTask, TrialDesign, Trials> = {
  name: "categorization",
  taskKeys: CATEGORIZATION_KEYS,
  resolve(spec, context) {
    const { task, scenario } = spec;
    if (resolveTask(spec, context) && task.order !== "observed") {
      scenarioNamed(scenario.type).check?.(scenario, task.features, context);
    }
  },
  designOf: (data, { scenario }) => designOf(data, scenario),
  create: createExperiment,
};

function createExperiment(procedure: Procedure<CategorizationTask, TrialDesign>): CategorizationExperiment {
  const { task, scenario } = procedure;
  const table = tableOf(task);
  // A model is first created before the data are read, only to learn its parameters.
  const designs = once(() => designsOf(procedure, table));
  return {
    featureNames: task.features,
    get longest() {
      return designs().longest;
    },
    get stimulusSets() {
      return designs().stimulusSets;
    },
    get listedTrials() {
      return designs().listedTrials;
    },
    table,
    leanings: (stimuli) => leaningsOf(stimuli, designs().labelled(stimuli)),
    drawDesign: (random) => designs().draw(random),
    designOf: (data) => designOf(data, scenario),
    outside: (data) => designs().outside(designOf(data, scenario)),
    features: () => trialSums(designs()),
    sequence: () => trialRows(designs()),
    profile: { measure: "Cumulative accuracy", of: cumulativeAccuracy },
    describe(simulated) {
      const effect = table && scenarioNamed(scenario.type).describe?.(scenario, simulated, table);
      return effect ? [designs().description, effect] : [designs().description];
    },
  };
}

function designsOf(procedure: Procedure<CategorizationTask, TrialDesign>, table?: StimulusTable): Designs {
  if (procedure.task.order === "observed" && procedure.designs) return observedDesigns(procedure.designs);
  if (table) return plannedDesigns(procedure, table);
  throw new Error("This task's stimuli come from the data, and there are none.");
}

function designOf(data: Trials, scenario: Typed): TrialDesign {
  const { stimuli, shown, feedback, response } = data;
  const shift = scenarioNamed(scenario.type).shift?.(scenario);
  return {
    stimuli,
    shown,
    category: shift ? undoReversals(data, shift).category : feedback,
    missed: response.includes(ABSENT) ? response.map((answer) => answer === ABSENT) : undefined,
    shift,
  };
}

function leaningsOf({ count }: Stimuli, sessions: Labelled[]): Float64Array {
  const nets = new Float64Array(count);
  let trials = 0;
  for (const { shown, category } of sessions) {
    for (const [trial, label] of category.entries()) if (label !== ABSENT) nets[shown[trial]] += 2 * label - 1;
    trials += shown.length;
  }
  return nets.map((net) => net / (trials || 1));
}

/** Counts the trials that have both a response and feedback. */
export function cumulativeAccuracy({ feedback, response }: Trials): number[] {
  let [correct, scored] = [0, 0];
  return response.map((answer, trial) => {
    if (answer !== ABSENT && feedback[trial] !== ABSENT) {
      scored++;
      if (answer === feedback[trial]) correct++;
    }
    return correct / scored;
  });
}

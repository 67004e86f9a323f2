import { existsSync } from "node:fs";
import { basename } from "node:path";
import { type TArray, type TString, Type } from "@sinclair/typebox";
import { nameKey } from "../../common/csv/cells.ts";
import { choice, either, filePath, type SpecContext, section } from "../../common/schema.ts";
import { didYouMean, listOf, withCommas } from "../../common/words.ts";
import { parseRule } from "../../rules/parse.ts";
import type { Procedure } from "../experiment.ts";
import { MOST_BINARY_FEATURES, MOST_FEATURES, MOST_TRIALS } from "./limits.ts";
import { featuresInRows, KRUSCHKE, readStimulusFile } from "./stimulus-rows.ts";
import { checkRows, type TaskStimuli, tableOf } from "./table.ts";

/** The keys under `task:` once they are resolved. */
export type CategorizationTask = {
  stimuli: TaskStimuli;
  /** The names of the features, in the order of `Stimuli.features`. */
  features: string[];
  blocks: number;
  missed_rate: number;
};

const NAMED_STIMULI = ["kruschke", "observed"] as const;

export function featureNames(description: string, maxItems = MOST_FEATURES): TArray<TString> {
  return Type.Array(Type.String({ minLength: 1 }), { description, minItems: 1, maxItems, uniqueItems: true });
}

export const CATEGORIZATION_KEYS = {
  stimuli: either(
    [
      choice(NAMED_STIMULI, { description: "Kruschke's eight stimuli, or whatever each participant saw." }),
      filePath("A CSV file with a column for each feature, and one named category."),
      Type.Array(Type.Record(Type.String(), Type.Union([Type.Number(), Type.String(), Type.Null()])), {
        description: "A row for each stimulus: its features and its category.",
        minItems: 1,
        maxItems: MOST_TRIALS,
      }),
      section("Every combination of binary features, labelled by a rule.", {
        features: featureNames("The features' names. Each is 0 or 1.", MOST_BINARY_FEATURES),
        rule: Type.String({ description: "Holds for the stimuli of category 1, such as: f1 and f3." }),
      }),
    ],
    {
      description:
        "The stimuli and their categories: kruschke, a table (inline or a CSV file), binary features with a rule, " +
        "or observed, which takes them from the data and is the default when data.features is given.",
      expected: "kruschke, observed, a CSV file, a list of stimuli, or {features, rule}",
      default: "kruschke",
    },
  ),
  features: Type.Optional(
    featureNames("Which columns of the stimulus table are features. By default, all but category and stimulus."),
  ),
  blocks: Type.Integer({
    description: "How many times each stimulus is shown. A block shows each once.",
    minimum: 1,
    maximum: MOST_TRIALS,
    default: 8,
  }),
  missed_rate: Type.Number({
    description:
      "The average share of responses that simulated participants miss; each has their own share, up to twice this. " +
      "Under order: observed, the data decide instead.",
    minimum: 0,
    maximum: 0.5,
    default: 0,
  }),
};

type Spec = Procedure<CategorizationTask> & { data?: { features?: string[] } };

const STIMULI = ["task", "stimuli"];

/** Inlines a file of stimuli and writes out `task.features`. Returns whether the task is sound. */
export function resolveTask(spec: Spec, context: SpecContext): boolean {
  const { task, data } = spec;
  if (data?.features && !context.written(STIMULI)) task.stimuli = "observed";
  const chosen = (task.features as string[] | undefined) ?? data?.features;
  if (typeof task.stimuli === "string" && !NAMED_STIMULI.includes(task.stimuli)) {
    const slip = existsSync(task.stimuli) ? "" : didYouMean(basename(task.stimuli), NAMED_STIMULI);
    if (slip) {
      context.problem(STIMULI, `there is no such file.${slip}`);
      return false;
    }
    task.stimuli = readStimulusFile(task.stimuli, chosen);
  }
  task.features = ownFeatures(task.stimuli, chosen) ?? chosen ?? [];
  let sound = true;
  const problem: SpecContext["problem"] = (...fault) => {
    sound = false;
    context.problem(...fault);
  };
  checkFeatures(spec, chosen, problem);
  if (sound && Array.isArray(task.stimuli))
    checkRows(task.stimuli, task.features, (row, message) => problem([...STIMULI, row], message));
  if (typeof task.stimuli === "object" && "rule" in task.stimuli) {
    const { rule, features } = task.stimuli;
    if (!context.attempt([...STIMULI, "rule"], () => parseRule(rule, features))) return false;
  }
  if (sound && task.order !== "observed") checkPlanned(task, problem);
  return sound;
}

function ownFeatures(stimuli: TaskStimuli, chosen?: string[]): string[] | undefined {
  if (stimuli === "observed") return undefined;
  if (stimuli === "kruschke") return featuresInRows(KRUSCHKE);
  return Array.isArray(stimuli) ? (chosen ?? featuresInRows(stimuli)) : stimuli.features;
}

const RESERVED = ["subject", "trial", "feedback", "response", "correct", "category", "stimulus", "p_response"];

function checkFeatures({ task, data }: Spec, chosen: string[] | undefined, problem: SpecContext["problem"]): void {
  const { features } = task;
  const keys = features.map(nameKey);
  const differs = (names?: string[]): boolean => !!names && names.map(nameKey).sort().join() !== keys.toSorted().join();
  const clash = features.find((_, at) => RESERVED.includes(keys[at]) || keys.indexOf(keys[at]) < at);
  if (features.length === 0) {
    problem(STIMULI, "these stimuli have no features. Name the data's feature columns under data.features.");
  } else if (features.length > MOST_FEATURES) {
    problem(STIMULI, `these stimuli have ${features.length} features; the limit is ${MOST_FEATURES}.`);
  } else if (clash) {
    problem(
      chosen === data?.features && chosen ? ["data", "features"] : STIMULI,
      `a feature cannot be named "${clash}", which names another column.`,
    );
  } else if (differs(chosen) || differs(data?.features)) {
    const key = differs(data?.features) ? ["data", "features"] : ["task", "features"];
    const advice = "Leave this key out, or set task.stimuli to observed to use the stimuli in the data.";
    problem(key, `the task's stimuli have the features ${listOf(features)}. ${advice}`);
  }
}

function checkPlanned(task: CategorizationTask, problem: SpecContext["problem"]): void {
  const table = tableOf(task);
  const trials = (table?.stimuli.count ?? 0) * task.blocks;
  if (!table) {
    problem(STIMULI, "observed stimuli come from data, so they need data.file and task.order: observed.");
  } else if (trials > MOST_TRIALS) {
    const size = `${task.blocks} blocks of ${table.stimuli.count} stimuli make ${withCommas(trials)} trials`;
    problem(["task", "blocks"], `${size}; the limit is ${withCommas(MOST_TRIALS)}.`);
  }
}

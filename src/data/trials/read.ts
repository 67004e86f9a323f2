import { isBlank, nameKey, quoted } from "../../common/csv/cells.ts";
import type { Sheet } from "../../common/csv/sheet.ts";
import { InputError } from "../../common/errors.ts";
import { countOf, withCommas } from "../../common/words.ts";
import { MOST_TRIALS } from "../../experiment/categorization/limits.ts";
import { tableOf } from "../../experiment/categorization/table.ts";
import type { CategorizationTask } from "../../experiment/categorization/task.ts";
import { ABSENT, type Participant, type Trials } from "../../experiment/data-set.ts";
import { meetsAll } from "../conditions.ts";
import { readLabels } from "../labels.ts";
import { orderTrials, type Person, peopleOf } from "../people.ts";
import type { Source, Vocabulary } from "../source.ts";
import { readFeatures } from "./features.ts";
import { ownStimuli, taskStimuli } from "./stimuli.ts";
import { holdsCorrectness, summarizeTrials } from "./summary.ts";

const FEEDBACK_HINT = "If the file only says whether each response was right, use { correct: ITS_NAME }.";
const FEATURE_HINT =
  "It is a feature of task.stimuli. If the file only names each stimulus, data.lookup finds the features.";

export function trialVocabulary({ features }: CategorizationTask): Vocabulary {
  return { roles: ["subject", "trial", ...features, "stimulus", "feedback", "correct", "response"], keyOf: nameKey };
}

/** Categorization: a row for each trial. */
export function readTrials(source: Source, task: CategorizationTask): Participant<Trials>[] {
  const { lookup, keep } = source.settings;
  const stimulusRoles = lookup ? ["stimulus"] : task.features;
  const outcome = outcomeRole(source);
  const roles = [...stimulusRoles, outcome, "response"];
  const hints = { [task.features[0]]: FEATURE_HINT, feedback: FEEDBACK_HINT };
  const sheet = withoutOtherScreens(source, source.read(roles, hints), roles);

  const people = peopleOf(sheet, source.columnsOf("subject"), keep);
  orderTrials(source, sheet, people);
  const { feedback, response } = readOutcomes(source, sheet, outcome);
  const columns = readFeatures(source, sheet, task.features);
  const table = tableOf(task);
  const shownTo = table ? taskStimuli(sheet, columns, table.stimuli) : ownStimuli(task.features, columns);
  const participants = people.map((person): Participant<Trials> => {
    const { rows, ...identity } = person;
    if (rows.length > MOST_TRIALS) {
      const limit = `the limit is ${withCommas(MOST_TRIALS)}`;
      sheet.fail(rows[MOST_TRIALS], `participant ${quoted(person.id)} has ${countOf(rows.length, "trial")}; ${limit}.`);
    }
    const pick = (values: number[]): number[] => rows.map((row) => values[row]);
    return {
      ...identity,
      data: { kind: "trials", ...shownTo(person), feedback: pick(feedback), response: pick(response) },
    };
  });

  const sessions = participants.map(({ data }) => data);
  if (outcome === "feedback" && holdsCorrectness(sessions)) {
    const column = source.columnOf("feedback");
    const advice = `If so, write data: { columns: { correct: ${column} } } in place of a feedback column.`;
    sheet.fail(0, `"${column}" seems to say whether the response was right, not which category was. ${advice}`);
  }
  source.understood.push(...summarizeTrials(sessions, table), ...describeOrder(source, sheet, people));
  return participants;
}

/** Many files have a column named `correct`, so it stands in for the feedback only when the spec says so. */
function outcomeRole(source: Source): "feedback" | "correct" {
  const isDeclared = (role: string): boolean => source.isRenamed(role) || source.valuesOf(role) !== undefined;
  if (!isDeclared("correct")) return "feedback";
  if (isDeclared("feedback"))
    throw new InputError("data: give either feedback or correct, not both: each follows from the other.");
  return "correct";
}

/** Experiment software writes rows for instructions and breaks too. */
function withoutOtherScreens(source: Source, sheet: Sheet, roles: string[]): Sheet {
  const blanks = roles.map((role) => sheet.map(source.columnOf(role), isBlank));
  const trials = sheet.filter((row) => blanks.some((blank) => !blank[row]));
  if (trials.size === 0) sheet.fail(0, "no row has a stimulus, feedback or a response.");
  if (trials.size < sheet.size) {
    source.understood.push(
      `Left out ${countOf(sheet.size - trials.size, "row")} with no stimulus, feedback or response.`,
    );
  }
  return trials;
}

function readOutcomes(source: Source, sheet: Sheet, outcome: string): Record<"feedback" | "response", number[]> {
  const [written, response] = readLabels(source, sheet, [outcome, "response"]);
  if (response.every((answer) => answer === ABSENT))
    sheet.fail(0, `every response in "${source.columnOf("response")}" is missing.`);
  const { without_feedback } = source.settings;
  const isWithheld = without_feedback ? meetsAll(sheet, without_feedback) : () => false;
  const feedback = written.map((label, row) => {
    if (label === ABSENT || isWithheld(row)) return ABSENT;
    if (outcome === "feedback") return label;
    if (response[row] !== ABSENT) return Number(label === response[row]);
    // "Too slow" or "wrong" after no response tells the participant nothing about the category.
    return ABSENT;
  });
  return { feedback, response };
}

function describeOrder(source: Source, sheet: Sheet, people: Person[]): string[] {
  if (!source.has("trial")) return ["There is no trial column, so trials are taken in the order of the rows."];
  const [column, ...others] = source.columnsOf("trial");
  const numbers = sheet.numbers(column);
  const gapped = people.filter(({ rows }) => numbers[rows[rows.length - 1]] - numbers[rows[0]] >= rows.length);
  if (others.length > 0 || gapped.length === 0) return [];
  const whose = `${countOf(gapped.length, "participant")}, such as ${quoted(gapped[0].id)}`;
  return [`Trial numbers have gaps for ${whose}. The model learns from no trial that is not in the data.`];
}

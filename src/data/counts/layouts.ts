import { isAmbiguous, isBlank, quoted } from "../../common/csv/cells.ts";
import type { Sheet } from "../../common/csv/sheet.ts";
import { withCommas } from "../../common/words.ts";
import { ABSENT } from "../../experiment/data-set.ts";
import { isRecognition, RECOGNITION } from "../../experiment/trees/trees.ts";
import { readLabels } from "../labels.ts";
import type { Source } from "../source.ts";
import { MOST_COUNT } from "./categories.ts";

/** One way in which a file holds counts. */
export interface Layout {
  roles: string[];
  /** Whether a row is a trial, and so one of many for its participant. */
  byTrial: boolean;
  /** The categories that a row adds to, and by how much. */
  tally(sheet: Sheet): (row: number) => [string, number][];
}

export function layoutOf(source: Source, categories: string[]): Layout {
  const present = categories.filter((category) => source.has(category)).length;
  const trialRoles = ["old", "response"];
  if (
    trialRoles.some((role) => source.isRenamed(role)) ||
    (areRecognition(categories) && trialRoles.every((role) => source.has(role)))
  ) {
    return recognitionTrials(source);
  }
  if (present < categories.length && source.has("category")) return namedCategories(source);
  return present === 0 && areRecognition(categories) ? recognitionTrials(source) : countColumns(source, categories);
}

function areRecognition(categories: string[]): boolean {
  return isRecognition({ categories });
}

function countColumns(source: Source, categories: string[]): Layout {
  return {
    roles: categories,
    byTrial: false,
    tally(sheet) {
      const counts = categories.map((category) => wholeNumbers(sheet, source.columnOf(category)));
      return (row) => categories.map((category, at) => [category, counts[at][row]]);
    },
  };
}

function recognitionTrials(source: Source): Layout {
  const outcomes = [RECOGNITION.new.toReversed(), RECOGNITION.old.toReversed()];
  return {
    roles: ["old", "response"],
    byTrial: true,
    tally(sheet) {
      const [old, response] = readLabels(source, sheet, ["old", "response"]);
      const unknown = old.findIndex((label, row) => label === ABSENT && response[row] !== ABSENT);
      if (unknown >= 0)
        sheet.fail(
          unknown,
          `"${source.columnOf("old")}" must say whether the item was old (1) or new (0), but is missing.`,
        );
      noteMissed(source, response.filter((answer) => answer === ABSENT).length);
      return (row) => (response[row] === ABSENT ? [] : [[outcomes[old[row]][response[row]], 1]]);
    },
  };
}

/** A row is a trial, or with a `count` column all of a participant's trials in one category. */
function namedCategories(source: Source): Layout {
  const counted = source.has("count");
  return {
    roles: counted ? ["category", "count"] : ["category"],
    byTrial: !counted,
    tally(sheet) {
      const names = sheet.map(source.columnOf("category"), (text) => (isBlank(text) ? "" : text));
      const counts = counted ? wholeNumbers(sheet, source.columnOf("count")) : undefined;
      noteMissed(source, names.filter((name) => name === "").length);
      return (row) => (names[row] === "" ? [] : [[names[row], counts?.[row] ?? 1]]);
    },
  };
}

function noteMissed(source: Source, count: number): void {
  source.understood.push(
    `Missed responses: ${count === 0 ? "none" : `${withCommas(count)}, which count in no category`}.`,
  );
}

function wholeNumbers(sheet: Sheet, column: string): number[] {
  const numbers = sheet.numbers(column);
  // Read as a decimal, a count of 1.000 would pass for 1.
  const isGrouped = sheet.map(column, isAmbiguous);
  const wrong = numbers.findIndex(
    (number, row) => !Number.isInteger(number) || number < 0 || number > MOST_COUNT || isGrouped[row],
  );
  if (wrong >= 0) {
    const expected = `a whole number from 0 to ${withCommas(MOST_COUNT)}, without a thousands mark`;
    sheet.fail(
      wrong,
      `"${column}" is a count, so it must be ${expected}, but is ${quoted(sheet.cell(column, wrong))}.`,
    );
  }
  return numbers;
}

import { isBlank, nameKey, numberIn, quoted } from "../../common/csv/cells.ts";
import { openCsv } from "../../common/csv/file.ts";
import { Sheet } from "../../common/csv/sheet.ts";
import { times } from "../../common/lists.ts";
import { withCommas } from "../../common/words.ts";
import { MOST_TRIALS } from "./limits.ts";

/** A stimulus's features and its `category`, which is null if it gets no feedback. */
export type StimulusRow = Record<string, number | string | null>;

/** Kruschke (1993). */
export const KRUSCHKE: StimulusRow[] = [
  [1, 2, 0],
  [1, 3, 0],
  [2, 1, 1],
  [2, 4, 0],
  [3, 1, 1],
  [3, 4, 0],
  [4, 2, 1],
  [4, 3, 1],
].map(([height, position, category]) => ({ height, position, category }));

/** Columns that label a stimulus or number the rows, rather than describe it. */
const NOT_FEATURES = ["", "category", "stimulus", "id", "name", "unnamed:_0"];

export function featuresInRows(rows: StimulusRow[]): string[] {
  return [...new Set(rows.flatMap(Object.keys))].filter(isFeature);
}

export function readStimulusFile(path: string, chosen?: string[]): StimulusRow[] {
  const file = openCsv(path, (name) => nameKey(name) === "category");
  const features = chosen ?? file.header.filter(isFeature);
  const sheet = Sheet.read([file], [...features, "category"]);
  if (sheet.size > MOST_TRIALS) sheet.fail(MOST_TRIALS, `a task has at most ${withCommas(MOST_TRIALS)} stimuli.`);
  const values = features.map((feature) =>
    sheet.numbers(feature, " If it is no feature, list those that are in task.features."),
  );
  const category = sheet.map("category", (text, row) => {
    if (isBlank(text)) return null;
    const number = numberIn(text);
    return number === 0 || number === 1
      ? number
      : sheet.fail(row, `"category" must be 0 or 1, but is ${quoted(text)}.`);
  });
  if (category.every((label) => label === null)) sheet.fail(0, '"category" is empty in every row.');
  return times(sheet.size, (row) => ({
    ...Object.fromEntries(features.map((feature, at) => [feature, values[at][row]])),
    category: category[row],
  }));
}

function isFeature(name: string): boolean {
  return !NOT_FEATURES.includes(nameKey(name));
}

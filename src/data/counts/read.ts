import { quoted, valueKey } from "../../common/csv/cells.ts";
import type { Sheet } from "../../common/csv/sheet.ts";
import { listOf } from "../../common/words.ts";
import type { Counts, Participant } from "../../experiment/data-set.ts";
import type { TreeTask } from "../../experiment/trees/task.ts";
import { categoriesOf, categoryKey } from "../../experiment/trees/trees.ts";
import { orderTrials, type Person, peopleOf, placeSeenFrom } from "../people.ts";
import type { DataSettings } from "../settings.ts";
import type { Source, Vocabulary } from "../source.ts";
import { categoryFinder, noCounts } from "./categories.ts";
import { layoutOf } from "./layouts.ts";

const RECOGNITION_HINT =
  "Recognition data have the columns old and response, or hit, miss, false_alarm and correct_rejection.";

export function countVocabulary(task: TreeTask, settings: DataSettings): Vocabulary {
  const roles = [
    "subject",
    "study",
    "trial",
    "old",
    "response",
    "category",
    "count",
    ...columnCategories(task, settings),
  ];
  return { roles, keyOf: categoryKey };
}

/** Processing trees: a row for each trial, or a table of counts. With `task.people`, a `study` column is kept. */
export function readCounts(source: Source, task: TreeTask): Participant<Counts>[] {
  const { split_by, keep = [] } = source.settings;
  const categories = columnCategories(task, source.settings);
  const layout = layoutOf(source, categories);
  const study = task.people !== undefined && source.has("study") ? ["study"] : [];
  const sheet = source.read([...layout.roles, ...study], { old: RECOGNITION_HINT });
  const studies = study.map((role) => source.columnOf(role));
  const people = peopleOf(sheet, [...studies, ...source.columnsOf("subject")], [...studies, ...keep]);
  const levels = split_by === undefined ? undefined : sheet.map(split_by, valueKey);
  if (layout.byTrial) orderTrials(source, sheet, people);
  const tally = layout.tally(sheet);
  const find = categoryFinder(task.trees);

  const countsOf = ({ id, rows }: Person): Counts => {
    const data = noCounts(task.trees);
    const firstRows = new Map<string, number>();
    for (const row of rows) {
      for (const [name, count] of tally(row)) {
        const category = find(levels ? `${name}_${levels[row]}` : name, () => sheet.placeOf(row));
        const earlier = firstRows.get(category);
        if (!layout.byTrial && earlier !== undefined) refuseSecondRow(sheet, id, earlier, row);
        firstRows.set(category, row);
        data.counts[category] += count;
      }
    }
    return data;
  };
  return people.map((person) => ({ id: person.id, kept: person.kept, data: countsOf(person) }));
}

/** Under `split_by`, the columns lack the last part of the categories' names. */
function columnCategories({ trees }: TreeTask, { split_by }: DataSettings): string[] {
  const categories = categoriesOf(trees);
  return split_by === undefined
    ? categories
    : [...new Set(categories.map((name) => categoryKey(name).replace(/_[^_]+$/, "")))];
}

function refuseSecondRow(sheet: Sheet, id: string, earlier: number, row: number): never {
  const ways = [
    "pick one with data.where",
    "tell them apart with data.columns.subject: [subject, condition]",
    "give the model a category for each with data.split_by",
  ];
  const fault = `duplicate row: participant ${quoted(id)} already has counts ${placeSeenFrom(sheet, earlier, row)}.`;
  return sheet.fail(row, `${fault}\nIf the rows are conditions, ${listOf(ways, "or")}.`);
}

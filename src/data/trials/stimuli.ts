import type { Sheet } from "../../common/csv/sheet.ts";
import { combinations, times } from "../../common/lists.ts";
import { createStimuli, describeStimulus, featuresOf, stimulusKey } from "../../experiment/categorization/stimuli.ts";
import type { Stimuli, Trials } from "../../experiment/data-set.ts";
import type { Person } from "../people.ts";

type Shown = (person: Person) => Pick<Trials, "stimuli" | "shown">;

/** Finds each row's stimulus among the task's. `columns` has each feature's value in each row. */
export function taskStimuli(sheet: Sheet, columns: number[][], stimuli: Stimuli): Shown {
  const byKey = new Map(times(stimuli.count, (stimulus) => [stimulusKey(featuresOf(stimuli, stimulus)), stimulus]));
  const kinds = combinations(columns);
  const found: number[] = [];
  return ({ id, rows }) => {
    const find = (row: number): number => {
      const values = columns.map((column) => column[row]);
      return (
        byKey.get(stimulusKey(values)) ??
        sheet.fail(
          row,
          `unknown stimulus: participant ${JSON.stringify(id)} saw ${describeStimulus(stimuli.features, values)}, which is not among the task's stimuli.\n` +
            "Correct the row or task.stimuli. To take the stimuli from the data instead, set task.stimuli to observed and list data.features.",
        )
      );
    };
    const shown = rows.map((row) => {
      found[kinds[row]] ??= find(row);
      return found[kinds[row]];
    });
    return { stimuli, shown };
  };
}

/** Each person's own distinct stimuli, sorted, so that people who saw the same ones share one table. */
export function ownStimuli(features: string[], columns: number[][]): Shown {
  const kinds = combinations(columns);
  const tables = new Map<string, Stimuli>();
  const byValues = (first: number, second: number): number => {
    const differing = columns.find((column) => column[first] !== column[second]);
    return differing ? differing[first] - differing[second] : 0;
  };
  return ({ rows }) => {
    const examples = [...new Map(rows.map((row) => [kinds[row], row])).values()].sort(byValues);
    const indexes = new Map(examples.map((row, index) => [kinds[row], index]));
    const key = [...indexes.keys()].join();
    const stimuli =
      tables.get(key) ??
      createStimuli(
        features,
        examples.map((row) => columns.map((column) => column[row])),
      );
    tables.set(key, stimuli);
    return { stimuli, shown: rows.map((row) => indexes.get(kinds[row]) as number) };
  };
}

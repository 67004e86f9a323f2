import { nameKey, numberIn, quoted, valueKey } from "../../common/csv/cells.ts";
import { hasColumn } from "../../common/csv/columns.ts";
import { openCsv } from "../../common/csv/file.ts";
import { Sheet } from "../../common/csv/sheet.ts";
import { InputError } from "../../common/errors.ts";
import { times } from "../../common/lists.ts";
import { countOf, listOf } from "../../common/words.ts";
import { translator } from "../labels.ts";
import type { DataSettings } from "../settings.ts";
import type { Source } from "../source.ts";

type LookupRows = Exclude<DataSettings["lookup"], string | undefined>;

/** For each feature, its value in each row. */
export function readFeatures(source: Source, sheet: Sheet, features: string[]): number[][] {
  const lookup = inlineLookup(source.settings, features);
  if (lookup === undefined) return features.map((feature) => readFeature(source, sheet, feature));
  const column = source.columnOf("stimulus");
  const find = lookup === "digits" ? digitReader(sheet, features) : tableReader(sheet, lookup, features);
  const stimuli = sheet.map(column, find);
  return features.map((_, at) => stimuli.map((values) => values[at]));
}

/** `data.lookup`, with a file replaced by its rows. */
export function inlineLookup({ lookup, columns }: DataSettings, features: string[]): LookupRows | "digits" | undefined {
  if (typeof lookup !== "string" || lookup === "digits") return lookup;
  const expected = new Set(["stimulus", ...features].map(nameKey));
  const file = openCsv(lookup, (name) => expected.has(nameKey(name)));
  const key = [columns?.stimulus ?? []].flat().find((name) => hasColumn(file, name)) ?? "stimulus";
  const table = Sheet.read([file], [key, ...features]);
  const values = features.map((feature) => table.numbers(feature));
  return times(table.size, (row) => ({
    stimulus: table.cell(key, row),
    ...Object.fromEntries(features.map((feature, at) => [feature, values[at][row]])),
  }));
}

function readFeature(source: Source, sheet: Sheet, feature: string): number[] {
  const [column, mapping] = [source.columnOf(feature), source.valuesOf(feature)];
  if (!mapping)
    return sheet.numbers(
      column,
      ` Words need a mapping, such as data: { values: { ${feature}: { small: 0, large: 1 } } }.`,
    );
  const meaningOf = translator(mapping);
  return sheet.map(column, (text, row) => {
    const meaning = meaningOf(text);
    return typeof meaning === "number"
      ? meaning
      : sheet.fail(row, `data.values.${feature} gives no number for ${quoted(text)}.`);
  });
}

function digitReader(sheet: Sheet, features: string[]): (name: string, row: number) => number[] {
  return (name, row) => {
    const runs = name.match(/\d+/g)?.filter((digits) => digits.length === features.length) ?? [];
    if (runs.length === 1) return [...runs[0]].map(Number);
    const needed = `one run of ${countOf(features.length, "digit")}, for ${listOf(features)}`;
    const cause =
      /^\d+$/.test(name) && name.length < features.length ? " A spreadsheet may have dropped its leading zeros." : "";
    return sheet.fail(row, `unknown stimulus: ${quoted(name)} does not have ${needed}.${cause}`);
  };
}

function tableReader(sheet: Sheet, rows: LookupRows, features: string[]): (name: string, row: number) => number[] {
  const byName = new Map<string, number[]>();
  for (const [at, entry] of rows.entries()) {
    const name = valueKey(entry.stimulus);
    const values = features.map((feature) => numberIn(String(entry[feature])));
    if (name === "" || !values.every(Number.isFinite)) {
      throw new InputError({
        key: ["data", "lookup"],
        message: `row ${at + 1} needs a stimulus, and a number for each of ${listOf(features)}.`,
      });
    }
    if (byName.has(name))
      throw new InputError({
        key: ["data", "lookup"],
        message: `the stimulus ${quoted(String(entry.stimulus))} is listed twice.`,
      });
    byName.set(name, values);
  }
  return (name, row) =>
    byName.get(valueKey(name)) ?? sheet.fail(row, `unknown stimulus: data.lookup does not list ${quoted(name)}.`);
}

import { numberIn, quoted, valueKey } from "../common/csv/cells.ts";
import type { Sheet } from "../common/csv/sheet.ts";
import { InputError } from "../common/errors.ts";
import { countOf, listOf, shortList } from "../common/words.ts";
import type { Condition } from "./settings.ts";

const VALUES_SHOWN = 12;

/** Applies `data.where`, and says in `understood` how many rows each condition left out. */
export function keepRows(all: Sheet, where: Record<string, Condition>, understood: string[]): Sheet {
  return Object.entries(where).reduce((sheet, [column, condition]) => {
    const meets = sheet.map(column, testOf(condition));
    const kept = sheet.filter((row) => meets[row]);
    const wanted = `${column} is ${describeCondition(condition)}`;
    if (kept.size === 0) {
      const found = describeValues([...sheet.distinct(column).keys()]);
      const message = `data.where leaves no rows: in none of them ${wanted}. That column has ${found}.`;
      throw new InputError({ message, place: { file: sheet.placeOf(0).file } });
    }
    understood.push(
      `Left out ${countOf(sheet.size - kept.size, "row")} by data.where, keeping those in which ${wanted}.`,
    );
    return kept;
  }, all);
}

export function meetsAll(sheet: Sheet, conditions: Record<string, Condition>): (row: number) => boolean {
  const results = Object.entries(conditions).map(([column, condition]) => sheet.map(column, testOf(condition)));
  return (row) => results.every((meets) => meets[row]);
}

export function describeValues(texts: string[]): string {
  return shortList(texts.map(quoted), VALUES_SHOWN, "other value");
}

function testOf(condition: Condition): (text: string) => boolean {
  if (typeof condition !== "object" || Array.isArray(condition)) {
    const values = [condition].flat();
    // Quoted, "007" is that id and no other.
    const isPadded = (value: unknown): boolean => typeof value === "string" && /^0\d/.test(value);
    const keys = new Set(values.filter((value) => !isPadded(value)).map(valueKey));
    return (text) => keys.has(valueKey(text)) || values.includes(text);
  }
  const { from, to, not = [] } = condition;
  const isExcluded = testOf(not);
  return (text) =>
    !isExcluded(text) && (from === undefined || numberIn(text) >= from) && (to === undefined || numberIn(text) <= to);
}

function describeCondition(condition: Condition): string {
  if (typeof condition !== "object" || Array.isArray(condition)) return listOf([condition].flat().map(String), "or");
  const { from, to, not } = condition;
  const parts = Object.entries({ "at least": from, "at most": to, not }).filter(([, value]) => value !== undefined);
  return listOf(parts.map(([words, value = ""]) => `${words} ${describeCondition(value)}`)) || "anything";
}

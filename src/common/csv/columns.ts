import { InputError, type Problem } from "../errors.ts";
import { didYouMean, listOf } from "../words.ts";
import { nameKey, quoted } from "./cells.ts";
import type { CsvFile } from "./file.ts";

/** These stand for columns that hold the name of each row's file, and its number. */
export const FILE_NAME = "(file)";
export const ROW_NUMBER = "(row)";
const NAMES_SHOWN = 30;

export function hasColumn({ header }: CsvFile, name: string): boolean {
  return isMadeUp(name) || header.some((heading) => nameKey(heading) === nameKey(name));
}

/** −1 for a made-up column. A name that is spelt exactly wins over its other spellings. */
export function positionsOf(
  { path, header, headerLine }: CsvFile,
  names: string[],
  advice: (name: string) => string,
): number[] {
  const place = { file: path, line: headerLine };
  const headings = header.filter((heading) => heading !== "");
  const problems: Problem[] = [];
  const positions = names.map((name) => {
    if (isMadeUp(name)) return -1;
    const alike = header.filter((heading) => nameKey(heading) === nameKey(name));
    const matches = alike.includes(name) ? alike.filter((heading) => heading === name) : alike;
    if (matches.length > 1)
      problems.push({ place, message: `${matches.length} columns are named "${name}". Rename one.` });
    if (matches.length === 0) {
      const shown = listOf(headings.slice(0, NAMES_SHOWN).map(quoted));
      const others = headings.filter((heading) => !names.some((used) => nameKey(used) === nameKey(heading)));
      const found = problems.length === 0 ? ` The header has ${shown}.` : "";
      problems.push({
        place,
        message: `the column "${name}" is missing.${didYouMean(name, others)}${found}${advice(name)}`,
      });
    }
    return header.indexOf(matches[0]);
  });
  if (problems.length > 0) throw new InputError(problems);
  return positions;
}

function isMadeUp(name: string): boolean {
  return name === FILE_NAME || name === ROW_NUMBER;
}

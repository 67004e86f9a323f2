import { quoted } from "../../common/csv/cells.ts";
import { InputError, type Place } from "../../common/errors.ts";
import { listOf, withCommas } from "../../common/words.ts";
import type { Counts, Participant } from "../../experiment/data-set.ts";
import { categoriesOf, type Trees } from "../../experiment/trees/trees.ts";
import { categoryFinder, MOST_COUNT, noCounts } from "./categories.ts";

interface Line {
  text: string;
  place: Place;
}

/** multiTree's format: for each data set a title, a `category count` line for each category, and a row of `=`. */
export function readMdt(files: { path: string; text: string }[], trees: Trees): Participant<Counts>[] {
  const sets = files.flatMap(({ path, text }) => setsIn(path, text));
  const titles = sets.map(([title]) => title.text);
  const areDistinct = new Set(titles).size === titles.length;
  return sets.map((lines, at) => ({ id: areDistinct ? titles[at] : String(at + 1), data: countsIn(lines, trees) }));
}

function setsIn(file: string, text: string): Line[][] {
  const sets: Line[][] = [[]];
  // Files from DOS end in Ctrl-Z.
  for (const [at, line] of text.replace("\x1a", "").split("\n").entries()) {
    if (/^\s*={3,}\s*$/.test(line)) sets.push([]);
    else if (line.trim() !== "") sets[sets.length - 1].push({ text: line.trim(), place: { file, line: at + 1 } });
  }
  const filled = sets.filter((lines) => lines.length > 0);
  if (filled.length === 0) throw new InputError({ message: "this file is empty.", place: { file, line: 1 } });
  return filled;
}

function countsIn([title, ...lines]: Line[], trees: Trees): Counts {
  const data = noCounts(trees);
  const find = categoryFinder(trees);
  const lacking = new Set(categoriesOf(trees));
  for (const { text, place } of lines) {
    const [name, count = "", ...rest] = text.split(/\s+/);
    if (!/^\d+([.,]0{1,2})?$/.test(count) || Number.parseInt(count, 10) > MOST_COUNT || rest.length > 0) {
      const expected = `a category and its count, a whole number up to ${withCommas(MOST_COUNT)}`;
      throw new InputError({ message: `expected ${expected}, but found ${quoted(text)}.`, place });
    }
    const category = find(name, () => place);
    if (!lacking.delete(category)) {
      throw new InputError({
        message: `category ${quoted(name)} comes twice. A row of === goes between data sets.`,
        place,
      });
    }
    data.counts[category] = Number.parseInt(count, 10);
  }
  if (lacking.size > 0) {
    const message = `the data set titled ${quoted(title.text)} has no count for ${listOf([...lacking].map(quoted))}.`;
    throw new InputError({ message, place: title.place });
  }
  return data;
}

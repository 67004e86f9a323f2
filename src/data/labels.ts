import { numberIn, quoted, valueKey } from "../common/csv/cells.ts";
import type { Sheet } from "../common/csv/sheet.ts";
import { InputError } from "../common/errors.ts";
import { groupBy } from "../common/lists.ts";
import { ABSENT } from "../experiment/data-set.ts";
import { naturalOrder } from "../experiment/trees/trees.ts";
import { describeValues } from "./conditions.ts";
import type { Source } from "./source.ts";

type Meaning = number | "missing";
type Mapping = Record<string, Meaning>;

interface CodedColumn {
  role: string;
  name: string;
  mapping?: Mapping;
  /** The texts that have no meaning yet, each with its first row. */
  unknown: [string, number][];
}

const OTHERWISE = "otherwise";
const MOST_PROPOSED = 12;
/** The share of rows that may plausibly be time-outs and stray keys. */
const RARE = 0.15;
const OPEN = "FILL_IN";

/** For each role, each row's 0, 1 or `ABSENT`. Other codes need a mapping: a guess could swap the categories. */
export function readLabels(source: Source, sheet: Sheet, roles: string[]): number[][] {
  const columns = roles.map((role) => {
    const [name, mapping] = [source.columnOf(role), source.valuesOf(role)];
    const meaningOf = mapping ? translator(checked(role, mapping)) : plainLabel;
    const unknown = [...sheet.distinct(name)].filter(([text]) => meaningOf(text) === undefined);
    return { role, name, mapping, meaningOf, unknown };
  });
  const faulty = columns.filter(({ unknown }) => unknown.length > 0);
  if (faulty.length > 0) refuseCodes(sheet, faulty);
  return columns.map(({ name, mapping, meaningOf }) => {
    if (mapping) source.understood.push(describeMapping(sheet, name, meaningOf));
    return sheet.map(name, (text) => {
      const meaning = meaningOf(text);
      return typeof meaning === "number" ? meaning : ABSENT;
    });
  });
}

/** A value as the mapping spells it wins; then any other spelling of it. A blank is missing unless it is mapped. */
export function translator(mapping: Mapping): (text: string) => Meaning | undefined {
  const exact = new Map(Object.entries(mapping));
  const alike = groupBy(exact, ([value]) => valueKey(value));
  return (text) => {
    const meanings = new Set(alike.get(valueKey(text))?.map(([, meaning]) => meaning));
    if (exact.has(text) || meanings.size > 1) return exact.get(text);
    return [...meanings][0] ?? (valueKey(text) === "" ? "missing" : exact.get(OTHERWISE));
  };
}

function plainLabel(text: string): Meaning | undefined {
  const number = numberIn(text);
  if (number === 0 || number === 1) return number;
  return valueKey(text) === "" ? "missing" : undefined;
}

function checked(role: string, mapping: Mapping): Mapping {
  const wrong = Object.entries(mapping).find(([, meaning]) => ![0, 1, "missing"].includes(meaning));
  if (!wrong) return mapping;
  const form = "The file's value comes first, as in {A: 0, B: 1}.";
  throw new InputError({
    key: ["data", "values", role],
    message: `${quoted(wrong[0])} must mean 0, 1 or missing, not ${wrong[1]}. ${form}`,
  });
}

function refuseCodes(sheet: Sheet, faulty: CodedColumn[]): never {
  const problems = faulty.map(({ name, mapping, unknown }) => {
    const texts = unknown.map(([text]) => text);
    const fault = mapping ? "which data.values does not map" : "where 0 or 1 is expected";
    const doubt = texts.some((text) => /^(incorrect|wrong|error)$/i.test(text))
      ? ` The feedback is the right category. If this column says whether the response was right, use data: { columns: { correct: ${name} } }.`
      : "";
    return {
      place: sheet.placeOf(unknown[0][1]),
      message: `"${name}" has ${describeValues(texts)}, ${fault}.${doubt}`,
    };
  });
  const lines = faulty.map(
    (column) => `    ${column.role}: ${propose(sheet, column)}${column.role === "old" ? " # 1 means old" : ""}`,
  );
  const advice =
    "Say what the values mean. Paste these lines into the spec, and check that each has the right 0, 1 or missing:";
  throw new InputError([...problems, { message: [advice, "", "data:", "  values:", ...lines].join("\n") }]);
}

/**
 * Where two values make up nearly all of a column, they become 0 and 1 and the rest missing. Anything else is left
 * open, so that the lines cannot be pasted without thought.
 */
function propose(sheet: Sheet, { name, mapping }: CodedColumn): string {
  const known = translator(mapping ?? {});
  const unknown = sheet.map(name, (text) => text).filter((text) => known(text) === undefined);
  const byValue = [...groupBy(unknown, valueKey).values()].sort((a, b) => b.length - a.length);
  const pair = mapping || byValue.length < 2 ? [] : byValue.slice(0, 2).map(([text]) => text);
  const rest = byValue.slice(pair.length);
  const isRare = rest.flat().length <= RARE * sheet.size;
  const inOrder = (texts: string[]): string[] => texts.sort((a, b) => naturalOrder(valueKey(a), valueKey(b)));
  const others = rest.length > MOST_PROPOSED ? [OTHERWISE] : inOrder(rest.map(([text]) => text));
  const entries = [
    ...Object.entries(mapping ?? {}),
    ...inOrder(pair).map((text, label) => [text, isRare ? label : OPEN] as const),
    ...others.map((text) => [text, isRare ? "missing" : OPEN] as const),
  ];
  const spell = (text: string): string => (/^([a-z]\w*|0|[1-9]\d*)$/i.test(text) ? text : JSON.stringify(text));
  return `{ ${entries.map(([text, meaning]) => `${spell(text)}: ${meaning}`).join(", ")} }`;
}

function describeMapping(sheet: Sheet, name: string, meaningOf: (text: string) => Meaning | undefined): string {
  const groups = [...groupBy([...sheet.distinct(name).keys()].sort(naturalOrder), meaningOf)];
  const readings = groups.map(([meaning, texts]) => `${describeValues(texts)} as ${meaning}`);
  return `In "${name}", read ${readings.join("; ")}.`;
}

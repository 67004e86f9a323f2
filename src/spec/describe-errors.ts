import type { ErrorObject } from "ajv";
import { isMapping } from "../common/lists.ts";
import { didYouMean, listOf, withCommas } from "../common/words.ts";

/** One of ajv's errors in plain words. */
export interface Fault {
  /** The keys leading to what is wrong, as text even within lists. */
  pointer: string[];
  message: string;
  /** Whether the key is wrong, rather than its value. */
  isKey?: boolean;
}

export function describeErrors(errors: ErrorObject[]): Fault[] {
  const hidden = new Set(
    errors.filter(({ keyword }) => keyword === "anyOf").flatMap((error) => noiseOf(error, errors)),
  );
  const faults = errors.filter((error) => error.keyword !== "if" && !hidden.has(error)).map(describe);
  // A value of the wrong type also fails the rules for the right one. The first complaint is enough.
  return [...new Map(faults.toReversed().map((fault) => [JSON.stringify(fault.pointer), fault])).values()].reverse();
}

export function pointerOf(instancePath: string): string[] {
  return instancePath
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

/** If just one shape is of the value's own kind, its errors say what is wrong. Otherwise the `anyOf` itself does. */
function noiseOf(anyOf: ErrorObject, errors: ErrorObject[]): ErrorObject[] {
  const shapes = (anyOf.schema as unknown[]).map((_, shape) =>
    errors.filter(
      ({ schemaPath, instancePath }) =>
        schemaPath.startsWith(`${anyOf.schemaPath}/${shape}/`) &&
        `${instancePath}/`.startsWith(`${anyOf.instancePath}/`),
    ),
  );
  const isOtherKind = ({ keyword, instancePath }: ErrorObject): boolean =>
    keyword === "type" && instancePath === anyOf.instancePath;
  const near = shapes.filter((shape) => !shape.some(isOtherKind));
  return near.length === 1 ? [anyOf, ...shapes.filter((shape) => shape !== near[0]).flat()] : shapes.flat();
}

function describe(error: ErrorObject): Fault {
  const { keyword, params, parentSchema, data } = error;
  const pointer = pointerOf(error.instancePath);
  if (keyword === "additionalProperties") {
    const known = Object.keys(parentSchema?.properties ?? {});
    const hint =
      didYouMean(params.additionalProperty, known) || (known.length ? ` The keys here are ${listOf(known)}.` : "");
    return { pointer: [...pointer, params.additionalProperty], message: `unknown key.${hint}`, isKey: true };
  }
  if (keyword === "required") {
    const wanted = parentSchema?.properties?.[params.missingProperty];
    const hint = wanted?.enum
      ? ` It is one of ${listOf(wanted.enum, "or")}.`
      : ` ${wanted?.description ?? ""}`.trimEnd();
    return { pointer: [...pointer, params.missingProperty], message: `this key is needed.${hint}` };
  }
  const hint = hintFor(data, pointer, parentSchema);
  return { pointer, message: `expected ${expectation(error)}, but found ${found(data)}.${hint}` };
}

function hintFor(value: unknown, pointer: string[], schema: ErrorObject["parentSchema"]): string {
  if (typeof value === "number" && schema?.type === "string" && !schema.enum) return " Put it in quotes.";
  if (typeof value !== "string") return "";
  if (schema?.enum) return didYouMean(value, schema.enum);
  if (schema?.properties?.type) return ` Write { type: ${value} }.`;
  if (schema?.type === "array") return " A list goes in square brackets: [a, b].";
  const isPriorOnSetting = pointer[0] === "model" && /^(number|integer)$/.test(schema?.type) && /^\w+\s*\(/.test(value);
  return isPriorOnSetting ? ` To estimate it, give this prior as priors.${pointer.at(-1)}.` : "";
}

const KINDS: Record<string, string> = {
  object: "keys with values",
  array: "a list",
  string: "text",
  integer: "a whole number",
  number: "a number",
  boolean: "true or false",
};

const COMPARISONS: Record<string, string> = { ">=": "at least", "<=": "at most", ">": "more than", "<": "less than" };

function expectation({ keyword, params, parentSchema, message }: ErrorObject): string {
  if (parentSchema?.enum) return listOf(parentSchema.enum, "or");
  if (params.comparison)
    return `${COMPARISONS[params.comparison]} ${Number.isInteger(params.limit) ? withCommas(params.limit) : params.limit}`;
  if (parentSchema?.expected) return parentSchema.expected;
  if (keyword === "type")
    return listOf(
      [params.type].flat().map((kind: string) => KINDS[kind] ?? kind),
      "or",
    );
  if (keyword === "const") return String(params.allowedValue);
  if (keyword === "uniqueItems")
    return `each item once (items ${Math.min(params.i, params.j) + 1} and ${Math.max(params.i, params.j) + 1} are the same)`;
  const [, bound, counted] = /^(min|max)(Items|Properties|Length)$/.exec(keyword) ?? [];
  if (!bound) return `a value that ${message}`;
  return `${bound === "min" ? "at least" : "at most"} ${withCommas(params.limit)} ${counted === "Length" ? "character" : "item"}${params.limit === 1 ? "" : "s"}`;
}

function found(value: unknown): string {
  if (value === null) return "nothing";
  if (Array.isArray(value)) return `a list of ${withCommas(value.length)}`;
  if (isMapping(value)) return "keys with values";
  return typeof value === "string" ? `"${value.slice(0, 60)}"` : String(value);
}

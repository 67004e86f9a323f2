import { canonicalJson, digest } from "../common/digest.ts";
import { isMapping } from "../common/lists.ts";

/** A resolved spec by dotted key: `{"priors.mu": "beta(1, 9)", "task.blocks": 8}`. */
export type Settings = Record<string, unknown>;

/** A key, and its value in each of some runs. Undefined where a run has no such key. */
export interface Difference {
  key: string;
  values: unknown[];
}

const LONGEST_KEPT = 400;
const CANDIDATE = /^candidates\.[^.]+\./;

/** A long value, such as a table of stimuli or a model's code, stands as its hash. */
export function flatten(value: unknown, key = "", into: Settings = {}): Settings {
  if (isMapping(value)) {
    for (const [name, item] of Object.entries(value)) flatten(item, key ? `${key}.${name}` : name, into);
  } else if (value !== undefined) {
    into[key] = canonicalJson(value).length > LONGEST_KEPT ? `#${digest(value).slice(0, 6)}` : value;
  }
  return into;
}

/** Leaves out the keys that merely come and go with a `type` that differs. */
export function differences(runs: Settings[]): Difference[] {
  const keys = [...new Set(runs.flatMap(Object.keys))];
  // A spec writes a key once for as long as all its candidates agree on it.
  const ofCandidates = new Set(keys.filter((key) => CANDIDATE.test(key)).map((key) => key.replace(CANDIDATE, "")));
  const differing = keys
    .map((key) => ({ key, values: runs.map((run) => run[key] ?? run[key.replace(CANDIDATE, "")]) }))
    .filter(({ values }) => varies(values));
  const retyped = differing.filter(({ key }) => key.endsWith(".type")).map(({ key }) => key.slice(0, -"type".length));
  if (retyped.includes("model.")) retyped.push("task.");
  const comesAndGoes = (key: string): boolean =>
    ofCandidates.has(key) || retyped.some((parent) => key.startsWith(parent) && key !== `${parent}type`);
  return differing.filter(({ key, values }) => !comesAndGoes(key) || varies(values.filter((one) => one !== undefined)));
}

/** A difference's values as text. Lists show only the items that set them apart. */
export function valueTexts({ values }: Difference): string[] {
  const lists = values.map((value) => (Array.isArray(value) ? value.map(valueText) : undefined));
  const isCommon = (item: string): boolean => lists.every((list) => list?.includes(item));
  const own = lists.map((list) => list?.filter((item) => !isCommon(item)));
  const isShortened = lists[0]?.some(isCommon) && varies(own);
  return values.map((value, at) => (isShortened ? `[${["…", ...(own[at] ?? [])].join(", ")}]` : valueText(value)));
}

export function isPriorKey(key: string): boolean {
  return /^(priors\.|model_prior$)/.test(key.replace(CANDIDATE, ""));
}

function valueText(value: unknown): string {
  if (value === undefined) return "(not set)";
  if (Array.isArray(value)) return `[${value.map(valueText).join(", ")}]`;
  return typeof value === "string" ? value : canonicalJson(value);
}

function varies(values: unknown[]): boolean {
  return values.some((value) => value !== values[0] && canonicalJson(value) !== canonicalJson(values[0]));
}

import { TextError } from "../common/errors.ts";
import { didYouMean, listOf } from "../common/words.ts";
import {
  beta,
  cdfAt,
  type Distribution,
  gamma,
  logUniform,
  normal,
  onScale,
  truncated,
  uniform,
} from "./distributions.ts";
import { SCALES } from "./scales.ts";

/** A prior as users write it: `normal(0.2, 0.1, lower=0, upper=0.5)`. */
export interface PriorText {
  family: string;
  numbers: [number, number];
  lower?: number;
  upper?: number;
}

interface Family {
  takes: string;
  requires: string;
  allows(first: number, second: number): boolean;
  create(first: number, second: number): Distribution;
}

const NORMAL = { takes: "mean, sd", requires: "sd above 0", allows: (_: number, sd: number): boolean => sd > 0 };
const POSITIVE = { requires: "both numbers above 0", allows: (a: number, b: number): boolean => a > 0 && b > 0 };

export const FAMILIES = new Map<string, Family>([
  ["normal", { ...NORMAL, create: normal }],
  ["uniform", { takes: "min, max", requires: "min below max", allows: (a, b) => a < b, create: uniform }],
  ["beta", { ...POSITIVE, takes: "a, b", create: beta }],
  ["gamma", { ...POSITIVE, takes: "shape, rate", create: gamma }],
  ["log_normal", { ...NORMAL, create: (mean, sd) => onScale(SCALES.log, normal(mean, sd)) }],
  [
    "log_uniform",
    { takes: "min, max", requires: "0 < min < max", allows: (a, b) => a > 0 && a < b, create: logUniform },
  ],
  ["logit_normal", { ...NORMAL, create: (mean, sd) => onScale(SCALES.logit, normal(mean, sd)) }],
]);

/** Below this, the CDF's rounding would show in the truncated prior's quantiles. */
const SMALLEST_MASS = 1e-6;

/** Throws a `TextError` that points at the fault. */
export function parsePrior(text: string): PriorText {
  const call = /^(\s*(\w+)\s*\()([^()]*)\)\s*$/.exec(text);
  if (!call) throw new TextError(`expected a number or a prior such as logit_normal(0, 1.5), but found "${text}".`);
  const [, opening, name, inside] = call;
  const family = familyNamed(name.toLowerCase());
  const { numbers, bounds } = readArguments(inside, opening.length);
  const form = `${name}(${family.takes})`;
  if (numbers.length !== 2) {
    const hint = numbers.length > 2 ? " Write decimals with a point, and bounds as lower=… and upper=…." : "";
    throw new TextError(`${form} takes 2 numbers, but has ${numbers.length}.${hint}`, opening.length);
  }
  const [first, second] = numbers;
  if (!family.allows(first, second)) throw new TextError(`${form} needs ${family.requires}.`, opening.length);
  if (bounds.lower !== undefined || bounds.upper !== undefined) {
    const base = family.create(first, second);
    const mass = cdfAt(base, bounds.upper ?? Infinity) - cdfAt(base, bounds.lower ?? -Infinity);
    if (!(mass >= SMALLEST_MASS)) throw new TextError("next to none of this prior lies between its bounds.");
  }
  return { family: name.toLowerCase(), numbers: [first, second], ...bounds };
}

export function printPrior({ family, numbers, lower, upper }: PriorText): string {
  const bounds = Object.entries({ lower, upper }).filter(([, bound]) => bound !== undefined);
  return `${family}(${[...numbers, ...bounds.map((bound) => bound.join("="))].join(", ")})`;
}

export function distributionOf({ family, numbers, lower, upper }: PriorText): Distribution {
  const base = familyNamed(family).create(...numbers);
  return lower === undefined && upper === undefined ? base : truncated(base, lower ?? -Infinity, upper ?? Infinity);
}

function familyNamed(name: string): Family {
  const family = FAMILIES.get(name);
  if (family) return family;
  const names = [...FAMILIES.keys()];
  throw new TextError(`"${name}" is not a kind of prior.${didYouMean(name, names)} The kinds are ${listOf(names)}.`);
}

function readArguments(text: string, start: number): { numbers: number[]; bounds: Pick<PriorText, "lower" | "upper"> } {
  const numbers: number[] = [];
  const bounds: Pick<PriorText, "lower" | "upper"> = {};
  let offset = start;
  for (const argument of text.split(",")) {
    const at = offset + argument.length - argument.trimStart().length;
    const equals = argument.indexOf("=");
    const [label, written] = [argument.slice(0, Math.max(0, equals)).trim(), argument.slice(equals + 1).trim()];
    // Papers and word processors print the minus sign as U+2212.
    const value = written === "" ? Number.NaN : Number(written.replace("−", "-")) + 0;
    if (!Number.isFinite(value)) throw new TextError(`expected a number, but found "${written}".`, at);
    if (equals < 0) numbers.push(value);
    else if ((label === "lower" || label === "upper") && !(label in bounds)) bounds[label] = value;
    else throw new TextError(`only the bounds are named, once each as lower=… and upper=…, but found "${label}=".`, at);
    offset += argument.length + 1;
  }
  return { numbers, bounds };
}

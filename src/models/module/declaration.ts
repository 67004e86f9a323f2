import { InputError, messageOf } from "../../common/errors.ts";
import { didYouMean, listOf } from "../../common/words.ts";
import type { DataSet } from "../../experiment/data-set.ts";
import { distributionOf, parsePrior } from "../../stats/prior-text.ts";
import type { Parameter } from "../model.ts";
import type { ModelModule, ModuleParameter } from "./api.ts";

const MODEL_KEYS = ["parameters", "simulate", "learner", "likelihood", "features", "notes"];
const PARAMETER_KEYS = ["name", "range", "prior", "meaning", "scale", "demo", "folded"];
/** These head the other columns of draws.csv and of simulated data. */
const TAKEN_NAMES = ["subject", "draw", "trial", "feedback", "response", "p_response"];

/** Checks what TypeScript would have, since a module runs without a type check. Throws an `InputError`. */
export function checkDeclaration<Design, Data extends DataSet>(
  exported: unknown,
  file: string,
): asserts exported is ModelModule<Design, Data> {
  const faults = modelFaults(Object(exported));
  if (faults.length > 0) throw new InputError(faults.map((message) => ({ message, place: { file } })));
}

export function completeParameter(declared: ModuleParameter): Parameter {
  const { name, range, prior } = declared;
  return {
    meaning: name,
    scale: range[0] < 0 ? "identity" : range[1] <= 1 ? "logit" : "log",
    demo: typeof prior === "number" ? prior : distributionOf(parsePrior(prior)).quantile(0.5),
    ...declared,
  };
}

function modelFaults(model: Partial<ModelModule>): string[] {
  const { parameters, simulate, learner, likelihood, features, notes = [] } = model;
  if (!Array.isArray(parameters) || parameters.length === 0) {
    return ["expected `export default { parameters: [...], ... }`, with at least one parameter."];
  }
  const names = parameters.map((parameter) => parameter?.name);
  const functions = Object.entries({
    simulate,
    "learner.start": learner && (learner.start ?? null),
    likelihood,
    features,
  });
  return [
    ...unknownKeys(model, MODEL_KEYS, "the model"),
    ...(simulate || learner ? [] : ["the model needs a `simulate` function or a `learner`."]),
    ...functions.flatMap(([key, value]) =>
      value === undefined || typeof value === "function" ? [] : `\`${key}\` must be a function.`,
    ),
    ...(Array.isArray(notes) ? [] : ["`notes` must be a list of sentences."]),
    ...names.flatMap((name, index) => (names.indexOf(name) < index ? `two parameters are named "${name}".` : [])),
    ...parameters.flatMap((parameter, index) => parameterFaults(Object(parameter), index)),
  ];
}

function parameterFaults(parameter: Partial<ModuleParameter>, index: number): string[] {
  const { name, range, prior, scale, demo } = parameter;
  if (typeof name !== "string" || !/^\p{L}[\p{L}\d_]*$/u.test(name) || TAKEN_NAMES.includes(name)) {
    return [
      `parameter ${index + 1} needs a name made of letters, digits and _, other than ${listOf(TAKEN_NAMES, "or")}.`,
    ];
  }
  const it = `parameter "${name}"`;
  const faults = unknownKeys(parameter, PARAMETER_KEYS, it);
  if (!Array.isArray(range) || !(range[0] < range[1]))
    return [...faults, `${it} needs a range such as [0, 1] or [0, Infinity].`];
  const isInRange = (value: number): boolean => value >= range[0] && value <= range[1];
  const scales = ["identity", ...(range[0] < 0 ? [] : range[1] <= 1 ? ["log", "logit"] : ["log"])];
  if (scale !== undefined && !scales.includes(scale))
    faults.push(`with its range, the scale of ${it} must be ${listOf(scales, "or")}.`);
  if (demo !== undefined && !isInRange(demo)) faults.push(`the demo value of ${it} is outside its range.`);
  try {
    const support = typeof prior === "number" ? [prior] : distributionOf(parsePrior(String(prior))).support;
    if (!support.every(isInRange)) faults.push(`the prior of ${it} reaches outside its range, ${range.join(" to ")}.`);
  } catch (error) {
    faults.push(`the prior of ${it}: ${messageOf(error)}`);
  }
  return faults;
}

function unknownKeys(value: object, known: string[], owner: string): string[] {
  const unknown = Object.keys(value).filter((key) => !known.includes(key));
  return unknown.map((key) => `${owner} has the unknown key "${key}".${didYouMean(key, known)}`);
}

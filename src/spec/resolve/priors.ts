import { didYouMean, listOf, withCommas } from "../../common/words.ts";
import type { Parameter, Priors } from "../../models/model.ts";
import { foldedValue } from "../../models/prior.ts";
import { distributionOf, parsePrior, printPrior } from "../../stats/prior-text.ts";
import type { LocatedSpec } from "../located.ts";
import { nodeAt } from "../read/tree.ts";

/** Every parameter's prior in one spelling, so that `beta(2,2.0)` and `beta(2, 2)` share their cache entries. */
export function resolvePriors(written: Priors, parameters: Parameter[], located: LocatedSpec): Priors {
  const names = parameters.map(({ name }) => name);
  for (const name of Object.keys(written)) {
    if (names.includes(name) || nodeAt(located.tree, ["priors", name])?.outlivedModel) continue;
    const hint = didYouMean(name, names) || ` Its parameters are ${listOf(names)}.`;
    located.badKey(["priors", name], `the model has no such parameter.${hint}`);
  }
  const priors: Priors = {};
  for (const parameter of parameters) {
    const { name, prior: fallback } = parameter;
    // A setting keeps its value under `model:`, and appears here only when the user moves it.
    if (!Object.hasOwn(written, name) && typeof fallback === "number") continue;
    priors[name] =
      resolvePrior(Object.hasOwn(written, name) ? written[name] : fallback, parameter, located) ?? fallback;
  }
  return priors;
}

function resolvePrior(prior: string | number, parameter: Parameter, located: LocatedSpec): string | number | undefined {
  const key = ["priors", parameter.name];
  const [lowest, highest] = parameter.range;
  const fixed = typeof prior === "number" || prior.trim() === "" ? prior : Number(prior);
  if (typeof fixed === "number" && !Number.isNaN(fixed)) {
    if (fixed >= lowest && fixed <= highest && Number.isFinite(fixed)) return foldedValue(parameter, fixed);
    located.problem(key, `expected a value ${span(parameter.range)}, but found ${fixed}.`);
    return undefined;
  }
  const parsed = located.attempt(key, () => parsePrior(String(prior)));
  if (!parsed) return undefined;
  const { support } = distributionOf(parsed);
  if (support[0] >= lowest && support[1] <= highest) return printPrior(parsed);
  const bounds = { ...(support[0] < lowest && { lower: lowest }), ...(support[1] > highest && { upper: highest }) };
  located.problem(
    key,
    `this prior gives values ${span(support)}, but ${parameter.name} runs ${span(parameter.range)}. ` +
      `Choose another, or bound it: ${printPrior({ ...parsed, ...bounds })}.`,
  );
  return undefined;
}

function span(ends: readonly [number, number]): string {
  const [from, to] = ends.map((end) =>
    Number.isInteger(end) ? withCommas(end) : String(end).replace("Infinity", "∞"),
  );
  return `from ${from} to ${to}`;
}

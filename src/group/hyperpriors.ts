import { TextError } from "../common/errors.ts";
import type { SpecContext } from "../common/schema.ts";
import { percent, significant } from "../common/words.ts";
import { type FreeParameter, notEstimated, priorMoments } from "../models/prior.ts";
import { cdfAt, type Distribution, truncated } from "../stats/distributions.ts";
import { distributionOf, type PriorText, parsePrior, printPrior } from "../stats/prior-text.ts";
import { normalQuantile } from "../stats/special.ts";
import { type GroupSettings, type Hyperpriors, STATISTICS, type Statistic } from "./settings.ts";

/** The individual prior leaves this much in each tail, where draws are too scarce to reweight. */
const UNREACHED = 1e-4;
const MOST_OUTSIDE = 0.01;
/** Shape 3 keeps the SD away from 0, near which only a handful of draws would carry any weight. */
const SD_SHAPE = 3;
const SD_SHARE = 0.7;

/** Checks the hyperpriors that a spec gives, and adds the rest. */
export function resolveHyperpriors(
  given: GroupSettings["hyperpriors"],
  free: FreeParameter[],
  context: SpecContext,
): Hyperpriors {
  const names = free.map(({ name }) => name);
  for (const [name, texts] of Object.entries(given)) {
    const key = ["group", "hyperpriors", name];
    const parameter = free.find((candidate) => candidate.name === name);
    if (!parameter) context.problem(key, notEstimated(name, names));
    for (const statistic of STATISTICS) {
      const text = texts[statistic];
      if (parameter && text) context.attempt([...key, statistic], () => CHECKS[statistic](parsePrior(text), parameter));
    }
  }
  return withDefaults(given, free);
}

export function withDefaults(given: GroupSettings["hyperpriors"], free: FreeParameter[]): Hyperpriors {
  return Object.fromEntries(
    free.map((parameter) => [parameter.name, { ...defaultHyperprior(parameter), ...given[parameter.name] }]),
  );
}

/** The priors of the population's location and scale. The location stays within the individual prior's support. */
export function hyperpriorOf(texts: Hyperpriors[string], parameter: FreeParameter): Record<Statistic, Distribution> {
  return {
    mean: truncated(distributionOf(parsePrior(texts.mean)), ...boundsOf(parameter)),
    sd: truncated(distributionOf(parsePrior(texts.sd)), 0, Infinity),
  };
}

/** The individual prior's support, on the unconstrained scale. */
export function boundsOf({ distribution, unconstrain }: FreeParameter): [number, number] {
  return [unconstrain(distribution.support[0]), unconstrain(distribution.support[1])];
}

/** Where the individual prior has draws to offer, on the unconstrained scale. */
export function reachOf(parameter: FreeParameter): [number, number] {
  const tails = [UNREACHED, 1 - UNREACHED].map((level) =>
    parameter.unconstrain(parameter.fromNormal(normalQuantile(level))),
  );
  const [lowest, highest] = boundsOf(parameter).map((bound, side) => (Number.isFinite(bound) ? bound : tails[side]));
  return [lowest, highest];
}

export function describeReach(parameter: FreeParameter): string {
  const [lowest, highest] = reachOf(parameter).map((end) => significant(end));
  return `the individual prior, which puts ${parameter.unconstrainedName} between ${lowest} and ${highest}`;
}

function defaultHyperprior(parameter: FreeParameter): Hyperpriors[string] {
  const moments = priorMoments(parameter);
  const numbers: PriorText["numbers"] = [significant(moments.mean, 4), significant(moments.sd)];
  return {
    mean: printPrior(withinReach({ family: "normal", numbers }, parameter)),
    sd: printPrior({ family: "gamma", numbers: [SD_SHAPE, significant(SD_SHAPE / (SD_SHARE * moments.sd))] }),
  };
}

/** Adds a bound on each side where the hyperprior needs one. */
function withinReach(prior: PriorText, parameter: FreeParameter): PriorText {
  const [lowest, highest] = reachOf(parameter);
  const distribution = distributionOf(prior);
  return {
    ...prior,
    ...(cdfAt(distribution, lowest) > MOST_OUTSIDE / 4 && { lower: significant(lowest, 4) }),
    ...(1 - cdfAt(distribution, highest) > MOST_OUTSIDE / 4 && { upper: significant(highest, 4) }),
  };
}

const CHECKS: Record<Statistic, (prior: PriorText, parameter: FreeParameter) => void> = {
  mean(prior, parameter) {
    const [lowest, highest] = reachOf(parameter).map((end) => cdfAt(distributionOf(prior), end));
    const outside = 1 - (highest - lowest);
    if (outside <= MOST_OUTSIDE) return;
    const mend =
      outside < 0.99
        ? `Write ${printPrior(withinReach(prior, parameter))}`
        : `Give it on the scale of ${parameter.unconstrainedName}`;
    throw new TextError(
      `${percent(outside)} of this hyperprior lies outside ${describeReach(parameter)}. No participant has draws ` +
        `out there to reweight. ${mend}, or widen priors.${parameter.name} if it can be wider.`,
    );
  },
  sd(prior) {
    if (cdfAt(distributionOf(prior), 0) <= MOST_OUTSIDE) return;
    throw new TextError(
      "an SD cannot be negative, but this hyperprior reaches below 0. Add lower=0, or use gamma or log_normal.",
    );
  },
};

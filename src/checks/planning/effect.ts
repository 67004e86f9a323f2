import { type Static, Type } from "@sinclair/typebox";
import { type SpecContext, section } from "../../common/schema.ts";
import { significant } from "../../common/words.ts";
import { boundsOf, describeReach, reachOf } from "../../group/hyperpriors.ts";
import { type FreeParameter, notEstimated, priorMoments } from "../../models/prior.ts";
import { truncatedMoments } from "../../stats/truncated-normal.ts";
import { STUDY_SIZE_KEYS } from "../study-sizes.ts";
import type { Population } from "./studies.ts";

export const POWER_SETTINGS = section("Simulates whole studies, to see how large one must be.", {
  ...STUDY_SIZE_KEYS,
  parameter: Type.Optional(
    Type.String({ description: "For two groups: the parameter in which they differ. By default the first." }),
  ),
  difference: Type.Number({
    description:
      "For two groups: how far the second lies above the first, on the unconstrained scale (such as logit_eps).",
    default: 0.5,
  }),
  population: Type.Optional(
    Type.Record(
      Type.String(),
      section("One parameter's normal distribution, on the unconstrained scale.", {
        mean: Type.Optional(Type.Number({ description: "By default the prior's mean." })),
        sd: Type.Optional(Type.Number({ description: "By default half the prior's SD.", exclusiveMinimum: 0 })),
      }),
      { description: "For two groups: the population behind the first, by parameter." },
    ),
  ),
  interval: Type.Number({
    description: "For two groups: a study finds the difference when the interval of this probability leaves out 0.",
    minimum: 0.5,
    maximum: 0.99,
    default: 0.9,
  }),
});

export type PowerSettings = Static<typeof POWER_SETTINGS>;

export interface Effect {
  populations: Population[];
  /** The index of the parameter in which they differ. */
  compared: number;
  /** Between their means. Less than the stated one where the prior's bounds cut a population off. */
  difference: number;
}

export function effectOf(settings: PowerSettings, free: FreeParameter[]): Effect {
  const { populations, compared } = populationsOf(settings, free);
  const [from, to] = populations.map(
    (group) => truncatedMoments(group[compared].mean, group[compared].sd, boundsOf(free[compared])).mean,
  );
  return { populations, compared, difference: to - from };
}

export function vetEffect(settings: PowerSettings, free: FreeParameter[], context: SpecContext): void {
  const names = free.map(({ name }) => name);
  const problem = (key: string[], message: string): void => context.problem(["validation", "power", ...key], message);
  for (const name of Object.keys(settings.population ?? {})) {
    if (!names.includes(name)) problem(["population", name], notEstimated(name, names));
  }
  if (settings.parameter !== undefined && !names.includes(settings.parameter)) {
    problem(["parameter"], notEstimated(settings.parameter, names));
    return;
  }
  const { populations } = populationsOf(settings, free);
  for (const [at, parameter] of free.entries()) {
    const [lowest, highest] = reachOf(parameter);
    const group = populations.findIndex((population) => population[at].mean < lowest || population[at].mean > highest);
    if (group < 0) continue;
    const fault = `group's mean would be ${significant(populations[group][at].mean)}, outside ${describeReach(parameter)}.`;
    if (group === 0) problem(["population", parameter.name], `the first ${fault}`);
    else problem(["difference"], `the second ${fault}`);
  }
}

function populationsOf(
  { parameter, population = {}, difference }: PowerSettings,
  free: FreeParameter[],
): Omit<Effect, "difference"> {
  const compared = parameter === undefined ? 0 : free.findIndex(({ name }) => name === parameter);
  const first = free.map((one) => {
    const { mean, sd } = priorMoments(one);
    return { mean: significant(mean), sd: significant(sd / 2), ...population[one.name] };
  });
  return {
    populations: [first, first.with(compared, { ...first[compared], mean: first[compared].mean + difference })],
    compared,
  };
}

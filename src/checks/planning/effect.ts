import { type Static, Type } from "@sinclair/typebox";
import { InputError } from "../../common/errors.ts";
import { section } from "../../common/schema.ts";
import { significant } from "../../common/words.ts";
import { boundsOf, describeReach, notEstimated, priorMoments, reachOf } from "../../group/hyperpriors.ts";
import type { FreeParameter } from "../../models/prior.ts";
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

export function effectOf({ parameter, population = {}, difference }: PowerSettings, free: FreeParameter[]): Effect {
  const names = free.map(({ name }) => name);
  const unknown = [parameter ?? names[0], ...Object.keys(population)].find((name) => !names.includes(name));
  if (unknown !== undefined) throw new InputError(`validation.power: ${notEstimated(unknown, names)}`);
  const compared = names.indexOf(parameter ?? names[0]);
  const first = free.map((one) => {
    const { mean, sd } = priorMoments(one);
    return { mean: significant(mean), sd: significant(sd / 2), ...population[one.name] };
  });
  const second = first.with(compared, { ...first[compared], mean: first[compared].mean + difference });
  for (const [at, one] of free.entries()) requireWithinPrior(one, first[at].mean, `population.${one.name}`, "first");
  requireWithinPrior(free[compared], second[compared].mean, "difference", "second");
  const [from, to] = [first, second].map(
    (group) => truncatedMoments(group[compared].mean, group[compared].sd, boundsOf(free[compared])).mean,
  );
  return { populations: [first, second], compared, difference: to - from };
}

function requireWithinPrior(parameter: FreeParameter, mean: number, key: string, group: string): void {
  const [lowest, highest] = reachOf(parameter);
  if (mean >= lowest && mean <= highest) return;
  throw new InputError(
    `validation.power.${key}: the ${group} group's mean would be ${significant(mean)}, outside ${describeReach(parameter)}.`,
  );
}

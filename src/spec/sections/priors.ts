import { type TUnsafe, Type } from "@sinclair/typebox";
import { either } from "../../common/schema.ts";
import { listOf } from "../../common/words.ts";
import type { Priors } from "../../models/model.ts";
import { FAMILIES } from "../../stats/prior-text.ts";

const PRIOR_FORMS = listOf(
  [...FAMILIES].map(([name, { takes }]) => `${name}(${takes})`),
  "or",
);

const PRIOR = either([Type.Number(), Type.String()], {
  description: `A number, which fixes the parameter, or a prior: ${PRIOR_FORMS}. Any prior may add lower=… and upper=….`,
  expected: "a number or a prior such as logit_normal(0, 1.5)",
});

/** Priors by parameter. */
export function priorsKey(description: string, options: { default?: Priors } = {}): TUnsafe<Priors> {
  return Type.Unsafe(Type.Record(Type.String(), PRIOR, { description, ...options }));
}

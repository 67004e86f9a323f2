import { type Static, type TInteger, type TObject, type TSchema, type TUnsafe, Type } from "@sinclair/typebox";
import { COMPARISON_CHECKS } from "../checks/comparison/list.ts";
import { MODEL_CHECKS } from "../checks/list.ts";
import { groupBy } from "../common/lists.ts";
import { choice, either, filePath, optionalSection, section, variants } from "../common/schema.ts";
import { listOf } from "../common/words.ts";
import { DATA_KEYS } from "../data/settings.ts";
import { SCENARIO_SCHEMA } from "../experiment/categorization/scenarios/list.ts";
import { GROUP_SCHEMA } from "../group/settings.ts";
import { METHODS } from "../inference/list.ts";
import { LEARNING_KEYS } from "../inference/npe/settings.ts";
import { MODELS } from "../models/list.ts";
import type { Priors } from "../models/model.ts";
import { REPORT_SCHEMA } from "../report/settings.ts";
import { FAMILIES } from "../stats/prior-text.ts";
import type { Analysis } from "../workflow/analysis.ts";
import { AUDIT_SETTINGS } from "../workflow/audit/settings.ts";
import { NAME_PATTERN, NAME_RULE } from "./run-name.ts";

export const MOST_DRAWS = 100_000;
const CHECKS = [...MODEL_CHECKS, ...COMPARISON_CHECKS];
const PRIOR_FORMS = listOf(
  [...FAMILIES].map(([name, { takes }]) => `${name}(${takes})`),
  "or",
);

const prior = either([Type.Number(), Type.String()], {
  description: `A number, which fixes the parameter, or a prior: ${PRIOR_FORMS}. Any prior may add lower=… and upper=….`,
  expected: "a number or a prior such as logit_normal(0, 1.5)",
});

const priors = (description: string, rest = {}): TUnsafe<Priors> =>
  Type.Unsafe(Type.Record(Type.String(), prior, { description, ...rest }));
const participants = (description: string, rest = {}): TInteger =>
  Type.Integer({ minimum: 1, maximum: 100_000, description, ...rest });

const SIMULATE_SCHEMA = section("Simulated participants to fit, in place of a file.", {
  participants: participants("How many, in each group if there are groups.", { default: 20 }),
  model: Type.Optional(
    Type.Record(Type.String(), Type.Unknown(), { description: "The model that generates them, merged over `model`." }),
  ),
  priors: Type.Optional(priors("What their parameters are drawn from, merged over `priors`.")),
  groups: Type.Optional(
    Type.Record(
      Type.String(),
      section("One group.", {
        participants: Type.Optional(participants("How many are in this group.")),
        priors: Type.Optional(priors("This group's own priors.")),
      }),
      {
        minProperties: 1,
        maxProperties: 100,
        description: "Groups by name. A participant's is kept in the column `group`.",
      },
    ),
  ),
});

const DATA_SCHEMA = section("The participants to fit. Without them, a run fits one simulated demo participant.", {
  ...DATA_KEYS,
  simulate: optionalSection(SIMULATE_SCHEMA),
});

const ORDER_SCHEMA = choice(["shuffled", "fixed", "observed"], {
  description:
    "The designs that simulations use: a fresh order each (shuffled, the default without a data file), one seeded " +
    "order (fixed), or those of the participants (observed, the default with a data file).",
});

const KEYS = {
  name: Type.Optional(
    Type.String({
      pattern: NAME_PATTERN,
      maxLength: 300,
      expected: NAME_RULE,
      description: "The run folder's name. By default the spec file's.",
    }),
  ),
  extends: Type.Optional(
    filePath("Another spec that this one is merged over. Mappings merge, lists replace, and null removes a key."),
  ),
  seed: Type.Integer({
    default: 2026,
    minimum: 0,
    maximum: Number.MAX_SAFE_INTEGER,
    description: "Decides every random number, so that a spec always gives the same result.",
  }),
  model: variants("The cognitive model.", MODELS),
  priors: priors("A prior or a fixed value for each parameter. The model's defaults cover the rest.", { default: {} }),
  task: Type.Object(
    {},
    { default: {}, description: "What participants are shown. Its keys depend on the kind of model." },
  ),
  scenario: SCENARIO_SCHEMA,
  data: optionalSection(DATA_SCHEMA),
  inference: section("How posteriors are computed. Settings of a method that is not in use are ignored.", {
    method: Type.Optional(
      choice(
        METHODS.map(({ name }) => name),
        { description: "By default the one that suits the model." },
      ),
    ),
    draws: Type.Integer({
      default: 2000,
      minimum: 10,
      maximum: MOST_DRAWS,
      description: "Posterior draws for each participant.",
    }),
    audit: AUDIT_SETTINGS,
    ...settingsByName(METHODS),
  }),
  ...LEARNING_KEYS,
  validation: section("The checks.", {
    checks: Type.Optional(
      Type.Array(choice([...new Set(CHECKS.map(({ name }) => name))], { description: "A check's name." }), {
        uniqueItems: true,
        description: "The checks to run. By default, the quick ones that apply.",
      }),
    ),
    test_sets: Type.Integer({
      default: 1000,
      minimum: 10,
      maximum: 100_000,
      description: "Simulated participants with known parameters, on whom the posterior is tested.",
    }),
    test_draws: Type.Integer({
      default: 500,
      minimum: 20,
      maximum: 10_000,
      description: "Posterior draws for each of them.",
    }),
    ...settingsByName(CHECKS),
  }),
  group: optionalSection(GROUP_SCHEMA),
  report: REPORT_SCHEMA,
  sweep: Type.Optional(
    Type.Object(
      {},
      { description: "Keys such as priors.eps, each with a list of values. Every combination is a run of its own." },
    ),
  ),
  candidates: Type.Optional(
    Type.Record(Type.String(), Type.Object({}), {
      description: "Models to compare, by name. Each is a partial spec, merged over the rest of the file.",
    }),
  ),
  model_prior: Type.Optional(
    Type.Number({
      exclusiveMinimum: 0,
      description: "Within a candidate: its prior weight against the others, which is 1 if left out.",
    }),
  ),
};

/** Written to schema/spec.schema.json by the build. */
export const SPEC_SCHEMA: TSchema = {
  $schema: "http://json-schema.org/draft-07/schema#",
  title: "rulepf spec",
  ...Type.Object(KEYS, { additionalProperties: false }),
  required: [],
  allOf: [
    {
      if: { anyOf: [{ required: ["extends"] }, { required: ["candidates"] }] },
      else: {
        properties: { model: { description: "For example, model: { type: rule_filter }" } },
        required: ["model"],
      },
    },
    ...taskSchemas(),
  ],
};

export type DataSettings = Static<typeof DATA_SCHEMA>;
export type SimulateSettings = Static<typeof SIMULATE_SCHEMA>;

/** One model's spec. `task.order`, `inference.method` and `validation.checks` are filled in as it is resolved. */
export type Spec = Analysis & Omit<Static<TObject<typeof KEYS>>, keyof Analysis | "extends" | "sweep" | "candidates">;

/** Each paradigm's `task:`, for the models that use it. */
function taskSchemas(): object[] {
  return [...groupBy(MODELS, ({ paradigm }) => paradigm)].map(([paradigm, models]) => ({
    if: {
      required: ["model"],
      properties: {
        model: { type: "object", required: ["type"], properties: { type: { enum: models.map(({ type }) => type) } } },
      },
    },
    // biome-ignore lint/suspicious/noThenProperty: JSON Schema's keyword
    then: {
      properties: {
        task: section("What participants are shown.", { ...paradigm.taskKeys, order: Type.Optional(ORDER_SCHEMA) }),
      },
    },
  }));
}

/** A check of one model and a check of a comparison may have the same name, and then share a section. */
function settingsByName(pieces: { name: string; settings?: TObject }[]): Record<string, TObject> {
  const sections: Record<string, TObject> = {};
  for (const { name, settings } of pieces) {
    if (!settings) continue;
    const first = sections[name] ?? settings;
    sections[name] = { ...first, properties: { ...settings.properties, ...first.properties } };
  }
  return sections;
}

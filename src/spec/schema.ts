import { type Static, type TObject, type TSchema, Type } from "@sinclair/typebox";
import { filePath, optionalSection, variants } from "../common/schema.ts";
import { SCENARIO_SCHEMA } from "../experiment/categorization/scenarios/list.ts";
import { GROUP_SCHEMA } from "../group/settings.ts";
import { LEARNING_KEYS } from "../inference/npe/settings.ts";
import { MODELS } from "../models/list.ts";
import { REPORT_SCHEMA } from "../report/settings.ts";
import type { Analysis } from "../workflow/analysis.ts";
import { NAME_PATTERN, NAME_RULE } from "./run-name.ts";
import { INFERENCE_SCHEMA, VALIDATION_SCHEMA } from "./sections/analysis.ts";
import { DATA_SCHEMA } from "./sections/data.ts";
import { priorsKey } from "./sections/priors.ts";
import { taskSchemas } from "./sections/task.ts";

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
  priors: priorsKey("A prior or a fixed value for each parameter. The model's defaults cover the rest.", {
    default: {},
  }),
  task: Type.Object(
    {},
    { default: {}, description: "What participants are shown. Its keys depend on the kind of model." },
  ),
  scenario: SCENARIO_SCHEMA,
  data: optionalSection(DATA_SCHEMA),
  inference: INFERENCE_SCHEMA,
  ...LEARNING_KEYS,
  validation: VALIDATION_SCHEMA,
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

/** Written to schema/spec.schema.json by `npm run generate`. */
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

/** One model's spec. `task.order`, `inference.method` and `validation.checks` are filled in as it is resolved. */
export type Spec = Analysis & Omit<Static<TObject<typeof KEYS>>, keyof Analysis | "extends" | "sweep" | "candidates">;

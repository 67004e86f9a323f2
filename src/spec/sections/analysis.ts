import { type TObject, Type } from "@sinclair/typebox";
import { COMPARISON_CHECKS } from "../../checks/comparison/list.ts";
import { MODEL_CHECKS } from "../../checks/list.ts";
import { choice, section } from "../../common/schema.ts";
import { DRAWS } from "../../inference/draws.ts";
import { METHODS } from "../../inference/list.ts";
import { AUDIT_SETTINGS } from "../../workflow/audit/settings.ts";

const CHECKS = [...MODEL_CHECKS, ...COMPARISON_CHECKS];

export const INFERENCE_SCHEMA = section(
  "How posteriors are computed. Settings of a method that is not in use are ignored.",
  {
    method: Type.Optional(
      choice(
        METHODS.map(({ name }) => name),
        { description: "By default the one that suits the model." },
      ),
    ),
    draws: Type.Integer({
      ...DRAWS,
      description: "Posterior draws for each participant.",
    }),
    audit: AUDIT_SETTINGS,
    ...settingsByName(METHODS),
  },
);

export const VALIDATION_SCHEMA = section("The checks.", {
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
});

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

import { type Static, type TArray, type TNumber, Type } from "@sinclair/typebox";
import { times } from "../../common/lists.ts";
import { section } from "../../common/schema.ts";
import { countOf, listOf, percent } from "../../common/words.ts";
import type { CategorizationExperiment } from "../../experiment/categorization/paradigm.ts";
import { chart } from "../../findings/charts/chart.ts";
import { line } from "../../findings/charts/layers.ts";
import type { Verdict } from "../../findings/findings.ts";
import { evenlySpaced } from "../../stats/describe.ts";
import { defineCheck, type Judged } from "../check.ts";
import { needsFilter, rate } from "./learners.ts";

const rates = (description: string, usual: number[]): TArray<TNumber> =>
  Type.Array(rate("A rate."), { minItems: 1, maxItems: 8, uniqueItems: true, default: usual, description });

const SETTINGS = section("What the error rate and the mutation rate do, each on its own.", {
  eps: rates("The error rates to draw.", [0.01, 0.1, 0.25, 0.4]),
  mu: rates("The mutation rates to draw.", [0.005, 0.02, 0.05, 0.2]),
});

type Settings = Static<typeof SETTINGS>;

export const parameterEffects = defineCheck<Settings & { trials: number }, Settings>(import.meta.url, {
  name: "parameter_effects",
  title: "What eps and mu do",
  settings: SETTINGS,
  quick: false,
  forward: true,
  inapplicable: needsFilter,
  input: ({ study }, settings) => ({ ...settings, trials: (study.experiment as CategorizationExperiment).longest }),
  run: runEffects,
});

function runEffects({ eps, mu, trials }: Settings & { trials: number }): Judged {
  const effects = [
    {
      parameter: "eps",
      curves: eps.map((value) => ({
        value,
        points: evenlySpaced(0, 1, 11).map((x) => ({ x, y: value + (1 - 2 * value) * x })),
      })),
      x: { title: "Weight of the rules that say 1", domain: [0, 1] as const },
      y: "Probability of response 1",
      caption: "The error rate pulls the probability of a response toward one half, however sure the rules are.",
    },
    {
      parameter: "mu",
      curves: mu.map((value) => ({ value, points: times(trials + 1, (x) => ({ x, y: (1 - value) ** x })) })),
      x: { title: "Trials", domain: [0, trials] as const },
      y: "Share of rules not yet mutated",
      caption:
        "After t trials, a share (1 − mu)^t of the rules has escaped mutation. A good rule lasts longer, through its copies.",
    },
  ];
  const rows = effects.flatMap(({ parameter, curves }) =>
    curves.flatMap(({ value, points }) => points.map(({ x, y }) => [parameter, value, x, y])),
  );
  return {
    verdict: checkSurvival(mu, trials),
    tables: [{ name: "parameter_effects", columns: ["parameter", "value", "x", "y"], rows }],
    figures: effects.map(({ parameter, curves, x, y, caption }) => {
      const layers = curves.map(({ value, points }) => line(points, { series: String(value) }));
      const panel = { x, y: { title: y, domain: [0, 1] as const }, layers };
      return { name: `parameter_effects_${parameter}`, caption, chart: chart(panel, { legend: parameter }) };
    }),
  };
}

function checkSurvival(rates: number[], trials: number): Verdict {
  const shares = rates.map((mu) => (1 - mu) ** trials);
  const listed = listOf(shares.map((share, at) => `${percent(share)} at mu ${rates[at]}`));
  const message = `The share of rules that last all ${countOf(trials, "trial")} is ${listed}`;
  return shares.every((share) => share > 0.9)
    ? { verdict: "warn", message: `${message}, so a session this short cannot tell these rates from none; add blocks.` }
    : { verdict: "pass", message: `${message}.` };
}

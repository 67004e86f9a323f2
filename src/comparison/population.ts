import { percent, significant } from "../common/words.ts";
import { defineWorkerJob } from "../engine/job.ts";
import { DENSITY_AXIS } from "../findings/charts/axes.ts";
import { chart } from "../findings/charts/chart.ts";
import { density } from "../findings/charts/distributions.ts";
import { reference } from "../findings/charts/layers.ts";
import type { Findings } from "../findings/findings.ts";
import { mean, quantiles, sum } from "../stats/describe.ts";
import { modelFrequencies } from "../stats/model-frequencies.ts";
import { randomStream } from "../stats/random.ts";
import { indexOfLargest, logBayesFactors, logBayesFactorVariances, type Support } from "./support.ts";

const PARTICLES = 20_000;

interface Input {
  seed: number;
  names: string[];
  supports: Support[];
}

/** Which model describes the group: if all follow the same one, and if people may differ. */
export const populationJob = defineWorkerJob(
  import.meta.url,
  "population",
  ({ seed, names, ...input }: Input): Findings => {
    // Someone whom every model rules out has been flagged, and favours none of them.
    const supports = input.supports.filter(({ logEvidence }) => logEvidence.some(Number.isFinite));
    if (supports.length < 2) return {};
    const summed = (terms: number[][]): number[] => names.map((_, model) => sum(terms.map((row) => row[model])));
    const totals = summed(supports.map(logBayesFactors));
    const errors = summed(supports.map(logBayesFactorVariances)).map(Math.sqrt);
    const evidences = supports.map(({ logEvidence }) => logEvidence);
    const found = modelFrequencies(evidences, PARTICLES, randomStream(seed, "model frequencies"));
    const frequencies = found.draws.map(mean);
    const ranges = found.draws.map((draws) => quantiles(draws, [0.025, 0.975]));
    const best = indexOfLargest(frequencies);
    const x = { title: "Share of the population", domain: [0, 1], format: "percent" } as const;

    return {
      headlines: [
        `${names[best]} describes an estimated ${percent(frequencies[best])} of people (95% interval ${ranges[best].map((end) => percent(end)).join(" to ")}). ` +
          `The probability that it is the most common model is ${found.protectedExceedance[best].toFixed(3)}.`,
      ],
      notes: [
        `The summed log Bayes factor, against ${names[0]}, assumes that everyone follows the same model, so one unusual person can decide it. ` +
          (supports[0].se
            ? "Its se is the Monte Carlo error."
            : "A classifier's errors add up over people and have no se: confirm the sum with an exact method."),
        "Frequencies let people differ. Exceedance is the probability that a model is the most common one. " +
          `Its protected form allows for the chance, here ${significant(found.omnibusRisk, 2)}, that all are equally common.`,
      ],
      tables: [
        {
          name: "group_comparison",
          title: "Model comparison for the group",
          headline: true,
          columns: [
            "model",
            "sum_log_bayes_factor",
            "se",
            "frequency",
            "q025",
            "q975",
            "exceedance",
            "protected_exceedance",
          ],
          rows: names.map((name, k) => [
            name,
            totals[k],
            errors[k],
            frequencies[k],
            ...ranges[k],
            found.exceedance[k],
            found.protectedExceedance[k],
          ]),
        },
      ],
      figures: [
        {
          name: "model_frequencies",
          caption:
            "The posterior of the share of people whom each model describes. At the dashed line all models are equally common.",
          chart: chart(
            {
              x,
              y: DENSITY_AXIS,
              layers: [
                ...names.flatMap((series, k) => density(found.draws[k], x, { series })),
                reference({ x: 1 / names.length }),
              ],
            },
            { legend: "Model" },
          ),
        },
      ],
    };
  },
);

import { countOf, listOf, withCommas } from "../../common/words.ts";
import { type Field, modelProbabilities } from "../../comparison/support.ts";
import { eachSimulation, type Tested, testedOf } from "../../comparison/test-sets.ts";
import { fieldOf, isAmortized } from "../../comparison/weigh.ts";
import { chart, type Panel } from "../../findings/charts/chart.ts";
import { bars, COLORS, diagonal, dots, line } from "../../findings/charts/layers.ts";
import type { Verdict } from "../../findings/findings.ts";
import { type Reliability, reliability } from "../../stats/reliability.ts";
import type { Comparison } from "../../workflow/workflow.ts";
import { defineCheck, type Judged } from "../check.ts";

/** In SDs of the error that a calibrated method shows by chance. */
const NOTICEABLE = 3.5;
/** Beyond chance, this much error changes conclusions. */
const SERIOUS = 0.03;

export const calibration = defineCheck<Tested & { field: Field }, undefined, Comparison>(import.meta.url, {
  name: "calibration",
  title: "Calibration of the model probabilities",
  quick: isAmortized,
  input: (comparison) => ({ ...testedOf(comparison), field: fieldOf(comparison) }),
  run: judgeCalibration,
});

export function judgeCalibration({ field, ...tested }: Tested & { field: Field }): Judged {
  const cases = eachSimulation(tested).map(({ truth, support }) => ({
    truth,
    chances: modelProbabilities(support, field),
  }));
  const curves = field.names.map((name, model) => ({
    name,
    ...reliability(cases.map(({ truth, chances }) => ({ probability: chances[model], happened: truth === model }))),
  }));
  return {
    verdict: verdictOn(curves, cases.length),
    tables: [
      {
        name: "calibration",
        title: "Expected calibration error (ECE), beside what sampling alone would give",
        columns: ["model", "ece", "ece_by_chance", "data_sets"],
        rows: curves.map(({ name, error, byChance }) => [name, error, byChance.mean, cases.length]),
      },
      {
        name: "calibration_curves",
        columns: ["model", "from", "to", "count", "mean_probability", "frequency"],
        rows: curves.flatMap(({ name, bins }) =>
          bins.map((bin) => [name, bin.from, bin.to, bin.count, bin.probability, bin.frequency]),
        ),
      },
    ],
    figures: [
      {
        name: "calibration_curves",
        caption: `How often a model had really produced the data, against the probability that it was given, over ${countOf(cases.length, "simulated data set")}. The dots should lie on the diagonal. Grey bars show the share of data sets in each bin.`,
        chart: chart(
          curves.map((curve) => curvePanel(curve, cases.length)),
          { aspect: 1 },
        ),
      },
    ],
  };
}

type Curve = Reliability & { name: string };

function verdictOn(curves: Curve[], count: number): Verdict {
  const largest = `ECE ${Math.max(...curves.map(({ error }) => error)).toFixed(3)} on ${withCommas(count)} data sets`;
  // With enough data sets the slightest error is beyond chance, so one under 0.01 is let pass.
  const off = curves.filter(({ error, byChance }) => error > Math.max(0.01, byChance.mean + NOTICEABLE * byChance.sd));
  if (off.length === 0) return { verdict: "pass", message: `The model probabilities mean what they say (${largest}).` };
  return {
    verdict: off.some(({ error, byChance }) => error > byChance.mean + SERIOUS) ? "fail" : "warn",
    message: `The probabilities of ${listOf(off.map(({ name }) => name))} are off by more than chance (${largest}): raise training.simulations, or the exact method's effort.`,
  };
}

function curvePanel({ name, bins, error }: Curve, count: number): Panel {
  const points = bins.filter((bin) => bin.count > 0).map((bin) => ({ x: bin.probability, y: bin.frequency }));
  const shares = bins.map((bin) => ({ x: bin.from, x2: bin.to, y: bin.count / count }));
  return {
    title: `${name} (ECE ${error.toFixed(3)})`,
    x: { title: "Probability given", domain: [0, 1] },
    y: { title: "Share that was this model", domain: [0, 1] },
    layers: [bars(shares, { color: COLORS.grey, opacity: 0.4 }), diagonal(), line(points), dots(points)],
  };
}

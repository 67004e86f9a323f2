import { listOf, percent } from "../../common/words.ts";
import { chart, type Panel } from "../../findings/charts/chart.ts";
import { dots, reference } from "../../findings/charts/layers.ts";
import type { Verdict } from "../../findings/findings.ts";
import { isClearlyAbove, posteriorContraction, zScore } from "../../stats/calibration.ts";
import { clamp } from "../../stats/special.ts";
import { defineCheck } from "../check.ts";
import { metricsTable } from "./metrics.ts";
import { fitsQuickly, namesOf, remedy, type Scorecard, type ScoredParameter, scorecardOf } from "./scorecard.ts";

export const contraction = defineCheck<{ scorecard: Scorecard }>(import.meta.url, {
  name: "contraction",
  title: "What the data can tell",
  quick: fitsQuickly,
  input: (workflow) => ({ scorecard: scorecardOf(workflow) }),
  run: ({ scorecard }) => ({
    verdict: checkContraction(scorecard),
    tables: [
      metricsTable(scorecard),
      {
        name: "contraction_data",
        columns: ["parameter", "contraction", "zscore"],
        // The book plots a ratio of SDs here, where the metric and our figure use variances.
        rows: scorecard.parameters.flatMap(({ name, scores, prior }) =>
          scores.map((score) => [name, 1 - Math.sqrt(score.variance / prior.variance), zScore(score)]),
        ),
      },
    ],
    figures: [
      {
        name: "z_score_contraction",
        caption: `Each dot is a simulated data set, of the first ${MOST_DOTS}. Contraction is the share of the prior's variance that the data removed, and the z-score is the error of the posterior mean in posterior SDs. Dots should lie to the right, and about 95% of them between the dashed lines.`,
        chart: chart(scorecard.parameters.map(contractionPanel)),
      },
    ],
  }),
});

const WEAK = 0.3;

export function checkContraction(scorecard: Scorecard): Verdict {
  const { parameters } = scorecard;
  // For a correct posterior, the mean of z² is 1. Capping it keeps one wild value from hiding the rest.
  const overconfident = parameters.filter(({ scores }) =>
    isClearlyAbove(
      scores.map((score) => Math.min(zScore(score) ** 2, 25) - 1),
      0.5,
    ),
  );
  if (overconfident.length > 0) {
    const message = `The posterior of ${namesOf(overconfident)} lies further from the truth than its width admits; ${remedy(scorecard)}.`;
    return { verdict: "fail", message };
  }
  const vague = parameters.filter(({ scores, baselineErrors, prior }) =>
    isClearlyAbove(
      scores.map(({ variance }, set) => variance - baselineErrors[set]),
      0.1 * prior.variance,
    ),
  );
  if (vague.length > 0) {
    const message = `The posterior of ${namesOf(vague)} is wider than the data make necessary, so information is being lost; ${remedy(scorecard)}.`;
    return { verdict: "fail", message };
  }
  const removed = (list: ScoredParameter[]): string =>
    listOf(list.map(({ name, scores, prior }) => `${percent(posteriorContraction(scores, prior))} for ${name}`));
  const weak = parameters.filter(({ scores, prior }) => posteriorContraction(scores, prior) < WEAK);
  if (weak.length === 0) {
    return { verdict: "pass", message: `The data typically cut the prior's variance by ${removed(parameters)}.` };
  }
  const advice =
    weak.length === parameters.length && !scorecard.exact
      ? "an undertrained network looks the same, so raise training.simulations before you blame the design"
      : "add trials, compare groups, or fix the parameter";
  const message = `One data set can hardly identify ${namesOf(weak)}, so such estimates mostly repeat the prior (its variance shrinks by only ${removed(weak)}); ${advice}.`;
  return { verdict: "warn", message };
}

const MOST_DOTS = 300;
const Z_SHOWN = 5;

function contractionPanel({ name, scores, prior }: ScoredParameter): Panel {
  const points = scores.slice(0, MOST_DOTS).map((score) => ({
    x: clamp(1 - score.variance / prior.variance, 0, 1),
    y: clamp(zScore(score), -Z_SHOWN, Z_SHOWN),
  }));
  return {
    title: name,
    x: { title: "Posterior contraction", domain: [0, 1] },
    y: { title: "Posterior z-score", domain: [-Z_SHOWN, Z_SHOWN] },
    layers: [dots(points, { size: 2.5, opacity: 0.45 }), reference({ y: -2 }), reference({ y: 2 })],
  };
}

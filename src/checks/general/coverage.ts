import { listOf, percent } from "../../common/words.ts";
import { chart, type Panel } from "../../findings/charts/chart.ts";
import { band, COLORS, diagonal, line } from "../../findings/charts/layers.ts";
import type { Verdict } from "../../findings/findings.ts";
import { empiricalCoverage, LEVELS } from "../../stats/calibration.ts";
import { mean, quantileOfSorted } from "../../stats/describe.ts";
import { runUniformity } from "../../stats/uniformity.ts";
import { defineCheck, type Judged } from "../check.ts";
import { metricsTable } from "./metrics.ts";
import { checkUniformity, type RankTest } from "./ranks.ts";
import { fitsQuickly, remedy, type Scorecard, scorecardOf } from "./scorecard.ts";

export const coverage = defineCheck<{ scorecard: Scorecard }>(import.meta.url, {
  name: "coverage",
  title: "Coverage of intervals",
  quick: fitsQuickly,
  input: (workflow) => ({ scorecard: scorecardOf(workflow) }),
  run: ({ scorecard }) => runCoverage(scorecard),
});

const JOINT = "All parameters (TARP)";

export function runCoverage(scorecard: Scorecard): Judged {
  const { parameters, draws, jointRanks } = scorecard;
  const joint = { name: JOINT, ...runUniformity(jointRanks, draws) };
  // Ranks in order of their distance from the middle one are uniform too, and say which central interval is needed.
  const outward = (rank: number): number => (2 * rank > draws ? 2 * rank - draws - 1 : draws - 2 * rank);
  const central = parameters.map(({ name, scores }) => ({
    name,
    ...runUniformity(
      scores.map(({ rank }) => outward(rank)),
      draws,
    ),
  }));
  const curves = parameters.map(({ name, scores }) => ({ name, empirical: empiricalCoverage(scores) }));
  const jointCurve = LEVELS.map((level) => shareAt(joint.below, level));
  return {
    verdict: checkCoverage(scorecard, [...central, joint]),
    tables: [
      metricsTable(scorecard),
      {
        name: "coverage_data",
        columns: ["parameter", "nominal", "empirical"],
        rows: curves.flatMap(({ name, empirical }) => LEVELS.map((level, at) => [name, level, empirical[at]])),
      },
      {
        name: "coverage_tarp",
        columns: ["nominal", "empirical"],
        rows: LEVELS.map((level, at) => [level, jointCurve[at]]),
      },
    ],
    figures: [
      {
        name: "coverage",
        caption:
          "How often a central interval holds the true value, against how often it claims to. The line should stay in the grey band: below it, intervals are too narrow or off centre, and above it too wide. The last panel tests all parameters together.",
        chart: chart(
          [...curves, { name: JOINT, empirical: jointCurve }].map((curve) => coveragePanel(curve, joint)),
          { columns: 4, aspect: 1 },
        ),
      },
    ],
  };
}

function checkCoverage(scorecard: Scorecard, tests: RankTest[]): Verdict {
  const { verdict, culprits } = checkUniformity(tests, 0.08);
  const held = scorecard.parameters.map(({ name, natural }) => {
    const share = mean(natural.map(({ truth, q05, q95 }) => Number(q05 <= truth && truth <= q95)));
    return `${percent(share)} for ${name}`;
  });
  const found = `90% intervals held the true value at a rate of ${listOf(held)}`;
  const which = listOf(culprits.map(({ name }) => (name === JOINT ? "the parameters taken together" : name)));
  const message = {
    pass: `The ${found}, and other intervals were as reliable.`,
    warn: `Coverage is a little off for ${which} (${found}); if that matters to you, ${remedy(scorecard)}.`,
    fail: `Intervals are unreliable for ${which} (${found}); ${remedy(scorecard)}.`,
  }[verdict];
  return { verdict, message };
}

function coveragePanel(
  { name, empirical }: { name: string; empirical: number[] },
  { band: { lower, upper } }: RankTest,
): Panel {
  const allowed = LEVELS.map((x) => ({ x, low: shareAt(lower, x), high: shareAt(upper, x) }));
  return {
    title: name,
    x: { title: "Claimed coverage", domain: [0, 1] },
    y: { title: "Actual coverage", domain: [0, 1] },
    layers: [
      band(allowed, { color: COLORS.grey, opacity: 0.3 }),
      diagonal(),
      line(LEVELS.map((x, at) => ({ x, y: empirical[at] }))),
    ],
  };
}

/** Reads cumulative counts over ranks at a level between 0 and 1. */
function shareAt(cumulative: number[], level: number): number {
  return quantileOfSorted(cumulative, level) / quantileOfSorted(cumulative, 1);
}

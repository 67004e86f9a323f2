import type { Participant } from "../../experiment/data-set.ts";
import { type Axis, DENSITY_AXIS } from "../../findings/charts/axes.ts";
import { chart, type Panel } from "../../findings/charts/chart.ts";
import { density, extent } from "../../findings/charts/distributions.ts";
import { COLORS, dots, line, reference } from "../../findings/charts/layers.ts";
import type { Figure } from "../../findings/findings.ts";
import { covariance, mean, variance } from "../../stats/describe.ts";
import type { GapLearner } from "./gap-learners.ts";

/** Each model's draws of eps for one person, and the mixture's mean minus the filter's. */
export interface Gap {
  filter: Float64Array;
  mixture: Float64Array;
  gap: number;
}

/** The simulated learners of one scenario. */
export interface Trend {
  scenario: string;
  learners: (GapLearner & Gap)[];
  gaps: number[];
  mismatches: number[];
}

export function overlayFigure(people: (Participant & Gap)[], x: Axis): Figure {
  const panels = people.map(
    ({ id, truth, filter, mixture }): Panel => ({
      title: `Participant ${id}`,
      x,
      y: DENSITY_AXIS,
      layers: [
        ...density(filter, x, { series: "Rule filter", color: COLORS.blue }),
        ...density(mixture, x, { series: "Rule mixture", color: COLORS.red }),
        ...(truth ? [reference({ x: truth.eps }, { series: "True value" })] : []),
      ],
    }),
  );
  return {
    name: "structural_gap",
    caption: "The two models' posteriors of eps, given the same data.",
    chart: chart(panels),
  };
}

export function trendFigure(trends: Trend[]): Figure {
  const x = { title: "Rule mismatch", domain: extent([0, ...trends.flatMap(({ mismatches }) => mismatches)]) };
  const y = { title: "Gap in eps (mixture − filter)", domain: extent([0, ...trends.flatMap(({ gaps }) => gaps)]) };
  const panels = trends.map(({ scenario, gaps, mismatches }): Panel => {
    const slope = covariance(mismatches, gaps) / variance(mismatches) || 0;
    const fitted = extent(mismatches).map((at) => ({ x: at, y: mean(gaps) + slope * (at - mean(mismatches)) }));
    const points = gaps.map((gap, at) => ({ x: mismatches[at], y: gap }));
    return {
      title: scenario,
      x,
      y,
      layers: [reference({ y: 0 }), dots(points, { size: 3, opacity: 0.6 }), line(fitted, { color: COLORS.red })],
    };
  });
  const caption =
    "Each simulated learner's gap against how far their final rules are from the mixture's set, with the least-squares line.";
  return { name: "structural_gap_mismatch", caption, chart: chart(panels) };
}

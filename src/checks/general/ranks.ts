import { times } from "../../common/lists.ts";
import { chart, type Panel } from "../../findings/charts/chart.ts";
import { band, bars, COLORS, line, reference } from "../../findings/charts/layers.ts";
import type { Figure, Verdict } from "../../findings/findings.ts";
import { sum } from "../../stats/describe.ts";
import { clamp } from "../../stats/special.ts";
import type { Uniformity } from "../../stats/uniformity.ts";

/** The ranks of one quantity, such as a parameter, which should be uniform. */
export interface RankTest extends Uniformity {
  name: string;
}

const WARN_BELOW = 0.02;
const FAIL_BELOW = 0.001;

/**
 * Allows for the number of tests. Enough data sets expose the slightest error of an approximate posterior, so a failure
 * also needs an ECDF more than `tolerance` from uniform. `culprits` are the tests behind the verdict.
 */
export function checkUniformity(
  tests: RankTest[],
  tolerance = 0.06,
): { verdict: Verdict["verdict"]; culprits: RankTest[] } {
  const suspect = tests.filter(({ pValue }) => pValue * tests.length < WARN_BELOW);
  const failed = suspect.filter(({ pValue, gap }) => pValue * tests.length < FAIL_BELOW && gap > tolerance);
  if (failed.length > 0) return { verdict: "fail", culprits: failed };
  return { verdict: suspect.length > 0 ? "warn" : "pass", culprits: suspect };
}

/** What the ranks of true values among draws say about the posterior, from whether they lean or bend more. */
export function faultOf({ below, count }: Uniformity): "too high" | "too low" | "too narrow" | "too wide" {
  const shares = below.slice(1).map((atMost, rank) => (atMost - below[rank]) / count);
  const position = (rank: number): number => (2 * rank + 1) / shares.length - 1;
  // Legendre polynomials of degrees 1 and 2, scaled to unit variance.
  const lean = Math.sqrt(3) * sum(shares.map((share, rank) => share * position(rank)));
  const bend = Math.sqrt(5) * sum(shares.map((share, rank) => (share * (3 * position(rank) ** 2 - 1)) / 2));
  // A large shift piles ranks at one end, which bends them by up to 1.3 times as much as it leans them.
  if (1.5 * Math.abs(lean) > Math.abs(bend)) return lean > 0 ? "too low" : "too high";
  return bend > 0 ? "too narrow" : "too wide";
}

const MOST_POINTS = 125;

/** The ECDF minus the uniform one, in its simultaneous 95% band. */
export function ecdfPanel({ name, below, count, band: { lower, upper } }: RankTest, title = "Fractional rank"): Panel {
  const last = below.length - 1;
  const intervals = Math.min(last, MOST_POINTS);
  const shown = times(intervals + 1, (point) => Math.round((point * last) / intervals));
  const excess = (counts: number[], j: number): number => counts[j] / count - j / last;
  return {
    title: name,
    x: { title, domain: [0, 1] },
    y: { title: "ECDF difference" },
    layers: [
      band(
        shown.map((j) => ({ x: j / last, low: excess(lower, j), high: excess(upper, j) })),
        { color: COLORS.grey, opacity: 0.3 },
      ),
      line(shown.map((j) => ({ x: j / last, y: excess(below, j) }))),
    ],
  };
}

/** Bars are scaled to the ranks that they span, so that bins of unequal width leave no false pattern. */
function rankHistogramPanel({ name, below, count }: RankTest): Panel {
  const last = below.length - 1;
  const bins = Math.min(last, clamp(Math.round(count / 20), 5, 20));
  const edges = times(bins + 1, (bin) => Math.round((bin * last) / bins));
  const heights = times(bins, (bin) => {
    const [from, to] = [edges[bin], edges[bin + 1]];
    return { x: from / last, x2: to / last, y: ((below[to] - below[from]) * last) / (bins * (to - from)) };
  });
  return {
    title: name,
    x: { title: "Fractional rank", domain: [0, 1] },
    y: { title: "Data sets" },
    layers: [bars(heights, { color: COLORS.sky }), reference({ y: count / bins })],
  };
}

/** The two figures of simulation-based calibration. */
export function rankFigures(tests: RankTest[], names: { ecdf: string; histogram: string }): Figure[] {
  return [
    {
      name: names.ecdf,
      caption:
        "Where the true values rank among the posterior draws, as the departure of the ranks' cumulative distribution (ECDF) from uniform. For a correct posterior, the whole line stays in the grey band 95% of the time.",
      chart: chart(tests.map((test) => ecdfPanel(test))),
    },
    {
      name: names.histogram,
      caption:
        "The same ranks as histograms, which should be flat. A U shape means that the posterior is too narrow, a hump that it is too wide, and a slope that it is biased.",
      chart: chart(tests.map(rankHistogramPanel)),
    },
  ];
}

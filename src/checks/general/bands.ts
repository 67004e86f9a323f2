import type { Profile } from "../../experiment/experiment.ts";
import type { Panel } from "../../findings/charts/chart.ts";
import { band, COLORS, dots, intervals, type Layer, line, type Span } from "../../findings/charts/layers.ts";
import type { Cell, Table } from "../../findings/findings.ts";

type Measured = Pick<Profile, "measure" | "labels">;

/** What a model predicts for a profile, and perhaps what was seen. */
export interface Prediction {
  /** At each position, the 5, 25, 50, 75 and 95% quantiles. */
  bands: number[][];
  observed?: number[];
}

export function predictionTable(name: string, profile: Measured, prediction: Prediction): Table {
  const columns = [profile.labels ? "label" : "trial", "q05", "q25", "q50", "q75", "q95"];
  return {
    name,
    columns: prediction.observed ? [...columns, "observed"] : columns,
    rows: predictionRows(profile, prediction),
  };
}

export function predictionRows({ labels }: Measured, { bands, observed }: Prediction): Cell[][] {
  return bands.map((quantiles, at) => [labels?.[at] ?? at + 1, ...quantiles, ...(observed ? [observed[at]] : [])]);
}

const MOST_POINTS = 100;
const WIDE = { series: "90% of simulations", color: "#c3dff2", opacity: 1 };
const NARROW = { series: "50%", color: "#7fb8dd", opacity: 1 };
const MEDIAN = { series: "Median", color: COLORS.blue };
const OBSERVED = { series: "Observed", color: COLORS.red };

export function predictionPanel(
  { measure, labels }: Measured,
  { bands, observed = [] }: Prediction,
  title?: string,
): Panel {
  const stride = labels ? 1 : Math.ceil(bands.length / MOST_POINTS);
  const positions = bands
    .map((quantiles, at) => ({ x: labels?.[at] ?? at + 1, quantiles, seen: observed[at] }))
    .filter(({ quantiles }, at) => (bands.length - 1 - at) % stride === 0 && !Number.isNaN(quantiles[0]));
  const spans = (low: number, high: number): Span[] =>
    positions.map(({ x, quantiles }) => ({ x, low: quantiles[low], high: quantiles[high] }));
  const medians = positions.map(({ x, quantiles }) => ({ x, y: quantiles[2] }));
  const seen = positions.filter(({ seen }) => Number.isFinite(seen)).map(({ x, seen }) => ({ x, y: seen }));
  const isCurve = !labels && positions.length > 1;
  const layers: Layer[] = isCurve
    ? [
        band(spans(0, 4), WIDE),
        band(spans(1, 3), NARROW),
        line(medians, { ...MEDIAN, size: 0.75 }),
        line(seen, OBSERVED),
      ]
    : [
        intervals(spans(0, 4), { ...WIDE, size: 10 }),
        intervals(spans(1, 3), { ...NARROW, size: 10 }),
        dots(medians, MEDIAN),
        dots(seen, { ...OBSERVED, size: 5 }),
      ];
  return {
    title,
    x: labels ? { title: "", categories: labels } : { title: "Trial", format: "integer", domain: [0, bands.length] },
    y: { title: measure, domain: [0, 1] },
    layers,
  };
}

/** The measure in a sentence: "cumulative accuracy", or "pattern of responses". */
export function measureInWords({ measure, labels }: Measured): string {
  return labels ? "pattern of responses" : measure.toLowerCase();
}

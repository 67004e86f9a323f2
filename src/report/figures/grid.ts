import type { Chart } from "../../findings/charts/chart.ts";
import { clamp } from "../../stats/special.ts";
import type { ReportSettings } from "../settings.ts";
import { seriesColors } from "./series.ts";
import { TYPEFACES } from "./typefaces.ts";

/** Lengths are in points. */
export interface Grid {
  /** The font size. */
  em: number;
  columns: number;
  legendColumns: number;
  /** A first guess, since the room that axes take is known only once they are drawn. */
  panelWidth: number;
  widestPanel: number;
  heights: number[];
  /** Each panel's title, in lines that fit above it. */
  titles: string[][];
  /** Names on an axis are cut short beyond this. */
  longestLabel: number;
}

export const POINTS_PER_MM = 72 / 25.4;

// In multiples of the font size.
const AXIS_ROOM = 5;
const NARROWEST_PANEL = 9;
const TALLEST_PANEL = 26;
const CATEGORY_HEIGHT = 1.25;

export function arrange(chart: Chart, { width_mm, font, font_size: em }: ReportSettings): Grid {
  const { panels } = chart;
  const series = [...seriesColors(chart).keys()];
  const width = width_mm * POINTS_PER_MM;
  const wanted = Math.min(panels.length, chart.columns ?? (panels.length === 4 ? 2 : 3));
  const columns = clamp(Math.floor(width / ((NARROWEST_PANEL + AXIS_ROOM) * em)), 1, wanted);
  const widestPanel = chart.aspect ? (TALLEST_PANEL * em) / chart.aspect : Infinity;
  const panelWidth = Math.min(width / columns - AXIS_ROOM * em, widestPanel);
  const usualHeight = chart.aspect
    ? chart.aspect * panelWidth
    : Math.min(0.85 * panelWidth, (wanted > 1 ? 17 : 21) * em);
  const heights = panels.map(({ y, layers }) => {
    if (!y.categories || chart.aspect) return usualHeight;
    const abreast = layers.some(({ style }) => style.dodge) ? Math.max(1, 0.6 * series.length) : 1;
    return Math.max(y.categories.length * abreast * CATEGORY_HEIGHT, 5) * em;
  });
  const { widthOf } = TYPEFACES[font];
  const entryWidth = (Math.max(0, ...series.map(widthOf)) + 3) * em;
  const legendRoom = width - (AXIS_ROOM + widthOf(chart.legend ?? "")) * em;
  return {
    em,
    columns,
    legendColumns: Math.max(1, Math.floor(legendRoom / entryWidth)),
    panelWidth,
    widestPanel,
    heights,
    titles: panels.map(({ title }) => (title ? wrap(title, (line) => widthOf(line) * em <= panelWidth + em) : [])),
    longestLabel: (columns > 1 ? 0.35 : 0.55) * width,
  };
}

/** Breaks after a comma or before a bracket, so that "mu 0.1" stays on one line. */
function wrap(text: string, fits: (line: string) => boolean): string[] {
  const [first, ...parts] = text.split(/(?<=,) | (?=\()/);
  const lines = [first];
  for (const part of parts) {
    const longer = `${lines.at(-1)} ${part}`;
    if (fits(longer)) lines[lines.length - 1] = longer;
    else lines.push(part);
  }
  return lines;
}

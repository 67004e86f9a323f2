import type { TopLevelSpec } from "vega-lite";
import { type Axis, positionChannel } from "./axes.ts";
import { COLORS, type Layer, type Row } from "./layers.ts";

export interface Panel {
  title?: string;
  x: Axis;
  y: Axis;
  /** Later ones are drawn on top. */
  layers: Layer[];
}

export interface Layout {
  /** Panels in a row. By default 3, or 2 when there are four in all. */
  columns?: number;
  /** A panel's height over its width. Categories on y set the height themselves, unless this is given. */
  aspect?: number;
  /** The title of the legend of series, or of a heat map's colour bar. */
  legend?: string;
}

/**
 * One panel, or a grid of them with one legend. The report sets the width, so that a figure fits the page. For example:
 *
 *     chart(free.map((parameter, i) => ({ x: parameterAxis(parameter), y: DENSITY_AXIS, layers: [histogram(draws[i])] })))
 */
export function chart(content: Panel | Panel[], layout: Layout = {}): TopLevelSpec {
  const panels = [content].flat();
  const columns = Math.min(panels.length, layout.columns ?? (panels.length === 4 ? 2 : 3));
  const series = seriesChannel(panels, layout.legend);
  const concat = panels.map((panel) => ({
    ...(panel.title && { title: panel.title }),
    layer: panel.layers.filter(({ rows }) => rows.length > 0).map((layer) => layerSpec(layer, panel, series, layout)),
  }));
  return { usermeta: { aspect: layout.aspect }, columns, concat } as TopLevelSpec;
}

function layerSpec({ mark, rows, style }: Layer, panel: Panel, series: object, { legend }: Layout): object {
  const has = (field: keyof Row): boolean => field in rows[0];
  const dodged = panel.x.categories ? "xOffset" : "yOffset";
  const encoding = {
    ...(has("x") && { x: { field: "x", stack: null, ...positionChannel(panel.x, "x") } }),
    ...(has("y") && { y: { field: "y", stack: null, ...positionChannel(panel.y, "y") } }),
    ...(has("x2") && { x2: { field: "x2" } }),
    ...(has("y2") && { y2: { field: "y2" } }),
    ...(has("text") && { text: { field: "text" } }),
    ...(has("series") && { color: series }),
    ...(has("series") && style.dodge && { [dodged]: { field: "series", sort: null } }),
    ...(has("value") && { fill: { field: "value", type: "quantitative", scale: HEAT, title: legend ?? null } }),
  };
  const clip = rows.some((row) => isOutside(panel.x, row.x, row.x2) || isOutside(panel.y, row.y, row.y2));
  return { data: { values: rows }, mark: { color: style.color ?? COLORS.blue, clip, ...mark }, encoding };
}

/** Light enough throughout for dark labels and dots to show on it. */
const HEAT = { domain: [0, 1], range: ["#f7fbff", "#3d9bd6"] };

function seriesChannel(panels: Panel[], title?: string): object {
  const chosen = new Map<Row["series"], string | undefined>();
  for (const { rows, style } of panels.flatMap(({ layers }) => layers)) {
    for (const { series } of rows) if (series !== undefined) chosen.set(series, chosen.get(series) ?? style.color);
  }
  const taken = new Set(chosen.values());
  const free = Object.values(COLORS).filter((color) => !taken.has(color));
  let next = 0;
  const range = [...chosen.values()].map((color) => color ?? free[next++ % free.length]);
  return { field: "series", type: "nominal", scale: { domain: [...chosen.keys()], range }, title: title ?? null };
}

function isOutside({ domain }: Axis, ...positions: Row["x"][]): boolean {
  return !!domain && positions.some((at) => typeof at === "number" && (at < domain[0] || at > domain[1]));
}

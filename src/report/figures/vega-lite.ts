import type { TopLevelSpec } from "vega-lite";
import type { Axis } from "../../findings/charts/axes.ts";
import type { Chart, Panel } from "../../findings/charts/chart.ts";
import { COLORS, type Layer, type Row } from "../../findings/charts/layers.ts";
import type { Grid } from "./grid.ts";
import { positionChannel, reachesBeyond } from "./positions.ts";
import { seriesChannel } from "./series.ts";
import { asText } from "./theme.ts";

/** Light enough throughout for dark labels and dots to show on it. */
const HEAT = { domain: [0, 1], range: ["#f7fbff", "#3d9bd6"] };

const NOTHING: Layer = { mark: { type: "text" }, rows: [{ text: "Nothing to show" }], style: { color: COLORS.grey } };

/** The spec, and apart from it the data that it names, which the compiler would otherwise copy and hash. */
export function toVegaLite(chart: Chart, grid: Grid): { spec: TopLevelSpec; data: Map<string, Row[]> } {
  const data = new Map<string, Row[]>();
  const color = seriesChannel(chart, grid.legendColumns);
  const fill = { field: "value", type: "quantitative", scale: HEAT, title: asText(chart.legend) };
  const concat = chart.panels.map((panel, index) => {
    const filled = panel.layers.filter(({ rows }) => rows.length > 0);
    const layers = filled.length > 0 ? filled : [NOTHING];
    const left = index % grid.columns > 0 ? chart.panels[index - 1] : undefined;
    const x = positionChannel("x", panel.x, layers, grid.panelWidth / grid.em);
    const y = positionChannel("y", withoutRepeats(panel.y, left?.y), layers, grid.panelWidth / grid.em);
    return {
      ...(panel.title && { title: { text: grid.titles[index].map(asText), limit: grid.panelWidth + 3.5 * grid.em } }),
      width: grid.panelWidth,
      height: grid.heights[index],
      layer: layers.map((layer) => {
        const name = `rows${data.size}`;
        data.set(name, layer.rows);
        return { data: { name }, ...layerSpec(layer, panel, { x, y, color, fill }) };
      }),
    };
  });
  return { spec: { columns: grid.columns, align: "each", concat } as TopLevelSpec, data };
}

/** A panel leaves out the title and the categories that its neighbour on the left shows already. */
function withoutRepeats(y: Axis, left?: Axis): Axis {
  if (y.title !== left?.title) return y;
  return { ...y, title: "", bare: y.bare || (!!y.categories && String(y.categories) === String(left.categories)) };
}

function layerSpec(layer: Layer, panel: Panel, channels: Record<"x" | "y" | "color" | "fill", object>): object {
  const { mark, rows, style } = layer;
  const has = (field: keyof Row): boolean => rows[0][field] !== undefined;
  const dodged = panel.x.categories ? "xOffset" : "yOffset";
  const encoding = {
    ...(has("x") && { x: channels.x }),
    ...(has("y") && { y: channels.y }),
    ...(has("x2") && { x2: { field: "x2" } }),
    ...(has("y2") && { y2: { field: "y2" } }),
    ...(has("text") && { text: { field: "text" } }),
    ...(has("group") && { detail: { field: "group" } }),
    ...(has("series") && { color: channels.color }),
    ...(has("series") && style.dodge && { [dodged]: offsetChannel(panel) }),
    ...(has("value") && { fill: channels.fill }),
  };
  const clip = reachesBeyond(layer, "x", panel.x) || reachesBeyond(layer, "y", panel.y);
  return { mark: { color: style.color ?? COLORS.blue, clip, ...mark }, encoding };
}

/** Without a `sort`, Vega-Lite would build one from the series' names, as an expression. */
function offsetChannel({ layers }: Panel): object {
  const series = layers.flatMap(({ rows, style }) => (style.dodge ? rows.map((row) => row.series) : []));
  return { field: "series", sort: "ascending", scale: { domain: [...new Set(series)] } };
}

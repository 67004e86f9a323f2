import type { TopLevelSpec } from "vega-lite";
import type { Axis } from "../../findings/charts/axes.ts";
import type { Chart, Panel } from "../../findings/charts/chart.ts";
import { COLORS, type Layer, type Row } from "../../findings/charts/layers.ts";
import type { Grid } from "./grid.ts";

/** The spec, and apart from it the data that it names, which the compiler would otherwise copy and hash. */
export function toVegaLite(chart: Chart, grid: Grid): { spec: TopLevelSpec; data: Map<string, Row[]> } {
  const data = new Map<string, Row[]>();
  const color = { ...seriesChannel(chart), legend: { columns: grid.legendColumns } };
  const concat = chart.panels.map((panel, index) => ({
    ...(panel.title && { title: { text: panel.title, limit: 1.15 * grid.panelWidth } }),
    width: grid.panelWidth,
    height: grid.heights[index],
    layer: panel.layers
      .filter(({ rows }) => rows.length > 0)
      .map((layer) => {
        const name = `rows${data.size}`;
        data.set(name, layer.rows);
        return { data: { name }, ...layerSpec(layer, panel, { color, legend: chart.legend }) };
      }),
  }));
  return { spec: { columns: grid.columns, concat } as TopLevelSpec, data };
}

function layerSpec(
  { mark, rows, style }: Layer,
  panel: Panel,
  { color, legend }: { color: object; legend?: string },
): object {
  const has = (field: keyof Row): boolean => rows[0][field] !== undefined;
  const dodged = panel.x.categories ? "xOffset" : "yOffset";
  const encoding = {
    ...(has("x") && { x: positionChannel(panel.x, "x") }),
    ...(has("y") && { y: positionChannel(panel.y, "y") }),
    ...(has("x2") && { x2: { field: "x2" } }),
    ...(has("y2") && { y2: { field: "y2" } }),
    ...(has("text") && { text: { field: "text" } }),
    ...(has("group") && { detail: { field: "group" } }),
    ...(has("series") && { color }),
    ...(has("series") && style.dodge && { [dodged]: { field: "series", sort: null } }),
    ...(has("value") && { fill: { field: "value", type: "quantitative", scale: HEAT, title: legend ?? null } }),
  };
  const clip = rows.some((row) => isOutside(panel.x, row.x, row.x2) || isOutside(panel.y, row.y, row.y2));
  return { mark: { color: style.color ?? COLORS.blue, clip, ...mark }, encoding };
}

/** Light enough throughout for dark labels and dots to show on it. */
const HEAT = { domain: [0, 1], range: ["#f7fbff", "#3d9bd6"] };

/** Each series in order of appearance, with the colour that its layer asks for, if any. */
export function seriesOf({ panels }: Chart): Map<string, string | undefined> {
  const chosen = new Map<string, string | undefined>();
  for (const { rows, style } of panels.flatMap(({ layers }) => layers)) {
    for (const { series } of rows) if (series !== undefined) chosen.set(series, chosen.get(series) ?? style.color);
  }
  return chosen;
}

function seriesChannel(chart: Chart): object {
  const chosen = seriesOf(chart);
  const taken = new Set(chosen.values());
  const free = Object.values(COLORS).filter((color) => !taken.has(color));
  let next = 0;
  const range = [...chosen.values()].map((color) => color ?? free[next++ % free.length]);
  return {
    field: "series",
    type: "nominal",
    scale: { domain: [...chosen.keys()], range },
    title: chart.legend ?? null,
  };
}

function positionChannel({ title, domain, categories, log, format, bare }: Axis, field: "x" | "y"): object {
  const guide = { title: title || null, ...(bare && { labels: false, ticks: false }) };
  if (categories) {
    const labelAngle = field === "x" && categories.join("  ").length > 40 ? -40 : 0;
    return { field, type: "nominal", scale: { domain: categories }, axis: { ...guide, labelAngle } };
  }
  return {
    field,
    type: "quantitative",
    stack: null,
    scale: { ...(log ? { type: "log" } : { zero: false }), ...(domain && { domain }), nice: !domain && !log },
    axis: { ...guide, ...FORMATS[format ?? "plain"], tickCount: 5, ...(log && { values: logTicks(domain) }) },
  };
}

const FORMATS = { plain: { format: ",~r" }, percent: { format: "~%" }, integer: { format: ",d", tickMinStep: 1 } };

/** 1, 3, 10, 30 and so on, or only powers of ten over a wide range. A narrow range keeps the usual ticks. */
function logTicks(domain: Axis["domain"]): number[] | undefined {
  if (!domain || domain[1] / domain[0] < 10) return undefined;
  const multiples = domain[1] / domain[0] > 1000 ? [1] : [1, 3];
  const ticks: number[] = [];
  for (let power = Math.floor(Math.log10(domain[0])); power <= Math.log10(domain[1]); power++) {
    ticks.push(...multiples.map((multiple) => Number(`${multiple}e${power}`)));
  }
  return ticks;
}

function isOutside({ domain }: Axis, ...positions: Row["x"][]): boolean {
  return !!domain && positions.some((at) => typeof at === "number" && (at < domain[0] || at > domain[1]));
}

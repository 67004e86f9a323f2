import type { Chart } from "../../findings/charts/chart.ts";
import { COLORS } from "../../findings/charts/layers.ts";
import { asText } from "./theme.ts";

/** Each series in order of appearance, with the colour that its layer asks for or else the next free one, if any. */
export function seriesColors({ panels }: Chart): Map<string, string | undefined> {
  const asked = new Map<string, string | undefined>();
  for (const { rows, style } of panels.flatMap(({ layers }) => layers)) {
    for (const { series } of rows) if (series !== undefined) asked.set(series, asked.get(series) ?? style.color);
  }
  const taken = new Set(asked.values());
  const free = Object.values(COLORS).filter((color) => !taken.has(color));
  let next = 0;
  return new Map([...asked].map(([series, color]) => [series, color ?? free[next++]]));
}

/** The Vega-Lite colour channel. Its legend shows short lines if every series is a line, and otherwise squares. */
export function seriesChannel(chart: Chart, columns: number): object {
  const colors = seriesColors(chart);
  const isPaletteSpent = [...colors.values()].includes(undefined);
  const layers = chart.panels.flatMap((panel) => panel.layers);
  const hasColorBar = layers.some(({ rows }) => rows[0]?.value !== undefined);
  const inLegend = layers.filter(({ rows }) => rows[0]?.series !== undefined);
  const symbols = inLegend.every(({ mark }) => mark.type === "line" || mark.type === "rule")
    ? { symbolType: "stroke", symbolStrokeWidth: 2 }
    : { symbolType: "square", symbolStrokeWidth: 0 };
  return {
    field: "series",
    type: "nominal",
    scale: {
      domain: [...colors.keys()],
      ...(isPaletteSpent ? { scheme: "viridis" } : { range: [...colors.values()] }),
    },
    title: hasColorBar ? null : asText(chart.legend),
    legend: { columns, ...symbols },
  };
}

import * as vega from "vega";
import { compile } from "vega-lite";
import { messageOf } from "../../common/errors.ts";
import type { Figure } from "../../findings/findings.ts";
import type { ReportSettings } from "../settings.ts";
import { arrange, POINTS_PER_MM } from "./grid.ts";
import { MARGIN, theme } from "./theme.ts";
import { TYPEFACES } from "./typefaces.ts";
import { toVegaLite } from "./vega-lite.ts";

/** Its size is in points. */
export interface Drawing {
  svg: string;
  width: number;
  height: number;
}

interface TextItem {
  fontSize: number;
  limit?: number;
}

/** Vega exports these without types. */
const { textMetrics, resetSVGDefIds } = vega as unknown as {
  textMetrics: { width(item: TextItem, text: unknown): number };
  resetSVGDefIds(): void;
};

export async function drawSvg({ name, chart }: Figure, settings: ReportSettings): Promise<Drawing> {
  const { widthOf } = TYPEFACES[settings.font];
  textMetrics.width = ({ fontSize, limit }, text) =>
    Math.min(fontSize * widthOf(String(text ?? "")), limit || Infinity);

  const grid = arrange(chart, settings);
  const { spec, data } = toVegaLite(chart, grid);
  const compiled = compile(spec, { config: theme(settings, grid), logger: vega.logger(vega.Error) }).spec;
  levelTitles(compiled, grid.em);
  const stackedLegends = { legend: { layout: { top: { direction: "vertical", margin: grid.em / 2 } } } } as const;
  const view = new vega.View(vega.parse(compiled, stackedLegends), { renderer: "none" });
  // Vega would log a fault and go on to draw half a figure.
  const faults: unknown[] = [];
  view.logger(vega.logger(vega.Error, undefined, (_method, _level, details) => faults.push(...details)));
  for (const [source, rows] of data) view.data(source, structuredClone(rows));
  await view.runAsync();

  const spare = settings.width_mm * POINTS_PER_MM - widthOfDrawing(view);
  const panelWidth = Math.min(grid.widestPanel, Math.max(grid.panelWidth + spare / grid.columns, grid.panelWidth / 2));
  await view
    .signal(grid.columns > 1 ? "childWidth" : "width", panelWidth)
    .resize()
    .runAsync();

  if (faults.length > 0) throw new Error(`The figure "${name}" could not be drawn: ${messageOf(faults[0])}`);

  resetSVGDefIds();
  const svg = await view.toSVG();
  view.finalize();
  return finish(svg, name, settings.width_mm * POINTS_PER_MM);
}

/** Gives the figure its printed size, ids of its own (a page holds many), and coordinates to 0.01 point. */
function finish(svg: string, name: string, wanted: number): Drawing {
  const [size, drawnWidth, drawnHeight] = /width="([\d.]+)" height="([\d.]+)"/.exec(svg) as RegExpExecArray;
  const width = Number(drawnWidth) > 0.95 * wanted ? wanted : Number(drawnWidth);
  const height = (Number(drawnHeight) * width) / Number(drawnWidth);
  const inMm = (points: number): string => `${(points / POINTS_PER_MM).toFixed(2)}mm`;
  const tidy = svg
    .replace(/[\p{Cc}\p{Noncharacter_Code_Point}]/gu, " ")
    .replace(size, `width="${inMm(width)}" height="${inMm(height)}"`)
    .replace(/<[^>]+>/g, (tag) => tag.replace(/(\.\d\d)\d+(?![\de])/g, "$1").replace(/( id="|url\(#)/g, `$1${name}-`));
  return { svg: tidy, width, height };
}

/** A title sits above the highest thing in its panel. An invisible mark makes that the same in every panel. */
function levelTitles({ marks = [] }: vega.Spec, em: number): void {
  const strut: vega.Mark = { type: "rect", encode: { enter: { y: { value: -em / 2 }, height: { value: 1 } } } };
  for (const panel of marks) if (panel.type === "group") panel.marks?.push({ ...strut, style: "cell" });
}

function widthOfDrawing(view: vega.View): number {
  const { root } = view.scenegraph() as unknown as { root: { bounds: vega.Bounds } };
  return root.bounds.width() + 2 * MARGIN;
}

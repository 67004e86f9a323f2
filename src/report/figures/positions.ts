import { times } from "../../common/lists.ts";
import type { Axis } from "../../findings/charts/axes.ts";
import { extent } from "../../findings/charts/distributions.ts";
import type { Layer, Row } from "../../findings/charts/layers.ts";
import { asText } from "./theme.ts";

/** The Vega-Lite channel that places a panel's layers along one axis. */
export function positionChannel(field: "x" | "y", axis: Axis, layers: Layer[], widthInEms: number): object {
  const { title, domain, categories, log, format, bare } = axis;
  const guide = { title: asText(title), ...(bare && { labels: false, ticks: false }) };
  if (categories) {
    const longest = Math.max(...categories.map(({ length }) => length));
    const labelAngle = field === "x" && (longest + 1) * categories.length * LETTER_WIDTH > widthInEms ? -40 : 0;
    return { field, type: "nominal", scale: { domain: categories }, axis: { ...guide, labelAngle } };
  }
  const ticks = { ...guide, ...FORMATS[format ?? "plain"], tickCount: 5 };
  const channel = { field, type: "quantitative", stack: null };
  if (log) {
    const shown = domain ?? layers.flatMap(({ rows }) => rows.flatMap((row) => numbersOf(row, field)));
    const { ends, values } = logAxis(...extent(shown.filter((at) => at > 0)));
    return { ...channel, scale: { type: "log", nice: false, domain: ends }, axis: { ...ticks, values } };
  }
  const hasBars = layers.some(({ mark }) => mark.type === "bar");
  const isTiled = layers.some(({ rows }) => rows[0].value !== undefined);
  const scale = { domain, zero: !domain && hasBars, nice: !isTiled && !(field === "x" && format === "integer") };
  return { ...channel, scale, axis: ticks };
}

/** Whether any of a layer lies beyond the axis's domain, and so must be cut off. */
export function reachesBeyond({ rows }: Layer, field: "x" | "y", { domain }: Axis): boolean {
  return !!domain && rows.some((row) => numbersOf(row, field).some((at) => at < domain[0] || at > domain[1]));
}

/** Roughly, in multiples of the font size. */
const LETTER_WIDTH = 0.52;

const FORMATS = { plain: { format: ",.6~g" }, percent: { format: ".4~%" }, integer: { format: ",d", tickMinStep: 1 } };

function numbersOf(row: Row, field: "x" | "y"): number[] {
  return [row[field], row[`${field}2`]].filter((at): at is number => Number.isFinite(at));
}

/** Ticks at 1, 3, 10, 30 and so on, or at powers of ten over a wide range. An end near a tick moves out to it. */
function logAxis(from: number, to: number): { ends: number[]; values?: number[] } {
  const multiples = to / from > 1000 ? [1] : [1, 3];
  const [first, last] = [Math.floor(Math.log10(from)), Math.ceil(Math.log10(to))];
  const steps = times(last - first + 1, (step) =>
    multiples.map((multiple) => Number(`${multiple}e${first + step}`)),
  ).flat();
  const below = steps.find((step) => step <= from && from < 1.5 * step) ?? from / 1.1;
  const above = steps.find((step) => step >= to && step < 1.5 * to) ?? 1.1 * to;
  return { ends: [below, above], values: to / from < 5 ? undefined : steps };
}

import { times } from "../../common/lists.ts";
import type { Axis } from "../../findings/charts/axes.ts";
import { extent } from "../../findings/charts/distributions.ts";
import type { Layer, Row } from "../../findings/charts/layers.ts";

/** The Vega-Lite channel that places a panel's layers along one axis. */
export function positionChannel(field: "x" | "y", axis: Axis, layers: Layer[], widthInEms: number): object {
  const { title, domain, categories, log, format, bare } = axis;
  const guide = { title: title || null, ...(bare && { labels: false, ticks: false }) };
  if (categories) {
    const longest = Math.max(...categories.map(({ length }) => length));
    const labelAngle = field === "x" && (longest + 1) * categories.length * LETTER_WIDTH > widthInEms ? -40 : 0;
    return { field, type: "nominal", scale: { domain: categories }, axis: { ...guide, labelAngle } };
  }
  const ticks = { ...guide, ...FORMATS[format ?? "plain"], tickCount: 5 };
  if (log) {
    const [from, to] = domain ?? extent(layers.flatMap(({ rows }) => rows.flatMap((row) => numbersOf(row, field))));
    const steps = logSteps(from, to);
    const [below, above] = [steps.findLast((step) => step <= from) ?? from, steps.find((step) => step >= to) ?? to];
    const scale = {
      type: "log",
      nice: false,
      domain: [from < 1.5 * below ? below : from / 1.1, above < 1.5 * to ? above : 1.1 * to],
    };
    return {
      field,
      type: "quantitative",
      stack: null,
      scale,
      axis: { ...ticks, values: to / from < 5 ? undefined : steps },
    };
  }
  const has = (type: string): boolean => layers.some(({ mark }) => mark.type === type);
  const isTiled = layers.some(({ rows }) => rows[0].value !== undefined);
  const scale = { domain, zero: !domain && has("bar"), nice: !isTiled && !(field === "x" && format === "integer") };
  return { field, type: "quantitative", stack: null, scale, axis: ticks };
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

/** 1, 3, 10, 30 and so on around a range, or only powers of ten around a wide one. */
function logSteps(from: number, to: number): number[] {
  const multiples = to / from > 1000 ? [1] : [1, 3];
  const [first, last] = [Math.floor(Math.log10(Math.max(from, Number.MIN_VALUE))), Math.ceil(Math.log10(to))];
  return times(last - first + 1, (step) => multiples.map((multiple) => Number(`${multiple}e${first + step}`))).flat();
}

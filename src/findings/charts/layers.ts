import type { MarkDef } from "vega-lite/types_unstable/mark.js";

/** Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness. */
export const COLORS = {
  blue: "#0072b2",
  red: "#d55e00",
  green: "#009e73",
  orange: "#e69f00",
  pink: "#cc79a7",
  sky: "#56b4e9",
  ink: "#222222",
  grey: "#8c8c8c",
} as const;

export interface Style {
  /** Puts the whole layer in the legend under this name. A point's own `series` does the same for that point. */
  series?: string;
  /** By default blue, or the next free colour for each series. */
  color?: string;
  opacity?: number;
  /** The width of a line or the diameter of a dot, in points. */
  size?: number;
  dashed?: boolean;
  /** Holds each value until the next x. */
  steps?: boolean;
  /** Sets series side by side along an axis of categories. */
  dodge?: boolean;
}

/** A number, or one of an axis's `categories`. */
export type Position = number | string;

export interface Point {
  x: Position;
  y: Position;
  series?: string;
  /** Splits a line into several of the same colour. */
  group?: Position;
}

/** From `low` to `high`: upright at `x`, or lying at `y`. */
export type Span = ({ x: Position } | { y: Position }) & { low: number; high: number; series?: string };

export type Row = Partial<
  Record<"x" | "x2" | "y" | "y2" | "value" | "group", Position> & Record<"text" | "series", string>
>;

/** One kind of mark with its data. */
export interface Layer {
  mark: MarkDef;
  rows: Row[];
  style: Style;
}

export function line(points: Point[], style: Style = {}): Layer {
  return layer({ type: "line", ...stroke(style, 1.25), ...interpolation(style) }, points, style);
}

/** A shaded region along x. Nested bands darken where they overlap. */
export function band(spans: Span[], style: Style = {}): Layer {
  return layer({ type: "area", opacity: 0.2, ...interpolation(style) }, spans.map(spanRow), style);
}

export function dots(points: Point[], style: Style = {}): Layer {
  return layer({ type: "circle", size: (style.size ?? 4) ** 2, opacity: 1 }, points, style);
}

export function intervals(spans: Span[], style: Style = {}): Layer {
  return layer({ type: "rule", ...stroke(style, 1) }, spans.map(spanRow), style);
}

/** Bars from zero, over categories on either axis; or from `x` to `x2` on an axis of numbers. */
export function bars(points: (Point & { x2?: number })[], style: Style = {}): Layer {
  const isBinned = points[0]?.x2 !== undefined;
  const mark: MarkDef = isBinned ? { type: "rect", stroke: "white", strokeWidth: 0.4 } : { type: "bar" };
  return layer(mark, isBinned ? points.map((point) => ({ ...point, y2: 0 })) : points, style);
}

/** A heat map of values from 0 to 1: over categories, or from `x` to `x2` and `y` to `y2` on axes of numbers. */
export function tiles(cells: (Point & { x2?: number; y2?: number; value: number })[]): Layer {
  // An outline in the tile's own colour closes the hairlines between neighbours.
  return layer({ type: "rect", stroke: { expr: "scale('fill', datum.value)" }, strokeWidth: 0.3 }, cells, {});
}

export function labels(
  points: (Point & { text: string })[],
  { align = "center", ...style }: Style & { align?: "left" | "center" | "right" } = {},
): Layer {
  const dx = { left: 4, center: 0, right: -4 }[align];
  return layer({ type: "text", align, dx }, points, { color: COLORS.ink, ...style });
}

/** A dashed line across the whole panel. */
export function reference(at: { x: number } | { y: number }, style: Style = {}): Layer {
  return layer({ type: "rule", ...stroke({ dashed: true, ...style }, 0.75) }, [at], { color: COLORS.ink, ...style });
}

/** The dashed line y = x. */
export function diagonal(from = 0, to = 1): Layer {
  const ends = [from, to].map((at) => ({ x: at, y: at }));
  return line(ends, { color: COLORS.ink, dashed: true, size: 0.75 });
}

function layer(mark: MarkDef, rows: Row[], style: Style): Layer {
  const { series, opacity } = style;
  return {
    mark: opacity === undefined ? mark : { ...mark, opacity },
    rows: series === undefined ? rows : rows.map((row) => ({ ...row, series })),
    style,
  };
}

function spanRow({ low, high, ...rest }: Span): Row {
  return "x" in rest ? { ...rest, y: low, y2: high } : { ...rest, x: low, x2: high };
}

function stroke({ size, dashed }: Style, usualWidth: number): Partial<MarkDef> {
  return { strokeWidth: size ?? usualWidth, ...(dashed && { strokeDash: [3, 2] }) };
}

function interpolation({ steps }: Style): Partial<MarkDef> {
  return steps ? { interpolate: "step-after" } : {};
}

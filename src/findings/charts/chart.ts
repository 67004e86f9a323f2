import type { Axis } from "./axes.ts";
import type { Layer } from "./layers.ts";

export interface Panel {
  title?: string;
  x: Axis;
  y: Axis;
  /** Later ones are drawn on top. */
  layers: Layer[];
}

export interface Layout {
  /** The most panels in a row. By default 3, or 2 when there are four in all. */
  columns?: number;
  /** A panel's height over its width. Categories on y set the height themselves, unless this is given. */
  aspect?: number;
  /** The title of the legend of series, or of a heat map's colour bar. */
  legend?: string;
}

/** What to draw, as plain data. Its size and fonts are the report's business. */
export interface Chart extends Layout {
  panels: Panel[];
}

/**
 * One panel, or a grid of them with one legend. For example:
 *
 *     chart(axes.map((x, i) => ({ x, y: DENSITY_AXIS, layers: density(draws[i], x) })))
 */
export function chart(panels: Panel | Panel[], layout: Layout = {}): Chart {
  return { panels: [panels].flat(), ...layout };
}

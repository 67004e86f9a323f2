import type { Config } from "vega-lite";
import { COLORS } from "../../findings/charts/layers.ts";
import type { ReportSettings } from "../settings.ts";
import type { Grid } from "./grid.ts";
import { TYPEFACES } from "./typefaces.ts";

export const MARGIN = 2;

/** Lengths are in points. */
export function theme({ font, font_size: size }: ReportSettings, { longestLabel }: Grid): Config {
  const text = { labelFontSize: size, titleFontSize: size, titleFontWeight: "normal" } as const;
  const inked = { labelColor: COLORS.ink, titleColor: COLORS.ink };
  return {
    font: TYPEFACES[font].families,
    aria: false,
    padding: MARGIN,
    view: { stroke: null },
    concat: { spacing: 1.5 * size },
    title: { fontSize: 1.1 * size, fontWeight: "normal", color: COLORS.ink, offset: size / 2, frame: "group" },
    text: { fontSize: size },
    axis: {
      ...text,
      ...inked,
      grid: false,
      domainColor: COLORS.ink,
      domainWidth: 0.6,
      tickColor: COLORS.ink,
      tickWidth: 0.6,
      tickSize: 3,
      tickRound: false,
      translate: 0,
      labelFlush: false,
      labelSeparation: 3,
      labelLimit: longestLabel,
    },
    legend: {
      ...text,
      ...inked,
      orient: "top",
      titleOrient: "left",
      offset: size,
      labelLimit: 30 * size,
      symbolOpacity: 1,
      symbolDash: [],
      symbolSize: size ** 2,
      gradientLength: 12 * size,
      gradientThickness: size,
    },
  };
}

/** A title, or null for none. Vega takes a bare "if" or "constructor" for code, and trims the space when it draws. */
export function asText(title: string | undefined): string | null {
  return title ? `${title} ` : null;
}

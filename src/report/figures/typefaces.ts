import { createRequire } from "node:module";
import { type Font, openSync } from "fontkit";
import { once } from "../../common/lists.ts";
import type { ReportSettings } from "../settings.ts";

export interface Typeface {
  /** For SVG: the shipped font, then common ones whose letters have the same widths. */
  families: string;
  file: string;
  /** Parsed once, since that costs more than drawing a figure. */
  font(): Font;
  /** In ems. */
  widthOf(text: string): number;
}

export const TYPEFACES: Record<ReportSettings["font"], Typeface> = {
  sans: typeface("Arimo", "Arial, Helvetica, Liberation Sans, sans-serif"),
  serif: typeface("Tinos", "Times New Roman, Times, Liberation Serif, serif"),
};

function typeface(name: string, alike: string): Typeface {
  const path = `@expo-google-fonts/${name.toLowerCase()}/400Regular/${name}_400Regular.ttf`;
  const file = createRequire(import.meta.url).resolve(path);
  const font = once(() => openSync(file) as Font);
  return {
    families: `${name}, ${alike}`,
    file,
    font,
    widthOf(text) {
      // A letter that the font lacks is most often a square one, which a browser takes from another font.
      const widths = font()
        .glyphsForString(text)
        .map((glyph) => (glyph.id === 0 ? 1 : glyph.advanceWidth / font().unitsPerEm));
      return widths.reduce((total, width) => total + width, 0);
    },
  };
}

import { buffer } from "node:stream/consumers";
import { Resvg } from "@resvg/resvg-js";
import PDFDocument from "pdfkit";
import addSvg from "svg-to-pdfkit";
import type { ReportSettings } from "../settings.ts";
import type { Drawing } from "./svg.ts";
import { TYPEFACES } from "./typefaces.ts";

export function toPng({ svg, width }: Drawing, { font, dpi }: ReportSettings): Uint8Array {
  return new Resvg(svg, {
    font: { loadSystemFonts: false, fontFiles: [TYPEFACES[font].file] },
    fitTo: { mode: "width", value: Math.round((width / 72) * dpi) },
    background: "white",
    logLevel: "off",
  })
    .render()
    .asPng();
}

/** Vector graphics with the font embedded. The fixed date keeps a figure's bytes the same from run to run. */
export function toPdf({ svg, width, height }: Drawing, { font }: ReportSettings): Promise<Uint8Array> {
  const document = new PDFDocument({ size: [width, height], font: "", info: { CreationDate: new Date(0) } });
  // PDFKit takes a parsed font, though its types do not say so.
  document.registerFont("labels", TYPEFACES[font].font() as unknown as Buffer);
  addSvg(document, svg, 0, 0, { width, height, fontCallback: () => "labels" });
  document.end();
  return buffer(document);
}

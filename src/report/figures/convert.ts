import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { Resvg } from "@resvg/resvg-js";
import PDFDocument from "pdfkit";
import addSvg from "svg-to-pdfkit";
import type { ReportSettings } from "../settings.ts";
import type { Drawing } from "./svg.ts";
import { TYPEFACES } from "./typefaces.ts";

const PNG_HEADER = 33;

export function toPng({ svg, width }: Drawing, { font, dpi }: ReportSettings): Uint8Array {
  const png = new Resvg(svg, {
    font: { loadSystemFonts: false, fontFiles: [TYPEFACES[font].file] },
    fitTo: { mode: "width", value: Math.round((width / 72) * dpi) },
    background: "white",
    logLevel: "off",
  })
    .render()
    .asPng();
  return Buffer.concat([png.subarray(0, PNG_HEADER), resolutionChunk(dpi), png.subarray(PNG_HEADER)]);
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

/** A pHYs chunk, which resvg does not write. Word and journals take a PNG's printed size from it. */
function resolutionChunk(dpi: number): Buffer {
  const chunk = Buffer.alloc(21);
  chunk.writeUInt32BE(9);
  chunk.write("pHYs", 4);
  for (const axis of [8, 12]) chunk.writeUInt32BE(Math.round(dpi / 0.0254), axis);
  chunk[16] = 1; // The unit is the metre.
  chunk.writeUInt32BE(crc32(chunk.subarray(4, 17)), 17);
  return chunk;
}

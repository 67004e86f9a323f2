import { type Static, Type } from "@sinclair/typebox";
import { choice, section } from "../common/schema.ts";

/** The spec's `report:`. */
export const REPORT_SCHEMA = section("How figures are drawn, for the report and for a paper.", {
  width_mm: Type.Number({
    minimum: 50,
    maximum: 300,
    default: 170,
    description: "The width of a figure in millimetres. Journals use about 85 for one column and 170 for two.",
  }),
  font: choice(["sans", "serif"], {
    default: "sans",
    description: "The figures' typeface: sans looks like Arial, and serif like Times.",
  }),
  font_size: Type.Number({ minimum: 5, maximum: 24, default: 8, description: "The size of labels, in points." }),
  dpi: Type.Integer({ minimum: 72, maximum: 600, default: 300, description: "The resolution of PNG figures." }),
  formats: Type.Array(choice(["svg", "png", "pdf"], { description: "A file format." }), {
    default: ["svg", "png", "pdf"],
    description: "The formats in which each figure is written under figures/.",
  }),
});

export type ReportSettings = Static<typeof REPORT_SCHEMA>;

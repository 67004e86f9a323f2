import { listOf, significant } from "../../common/words.ts";
import { nameParticipants } from "../../experiment/naming.ts";
import { parameterAxis } from "../../findings/charts/axes.ts";
import { chart, type Panel } from "../../findings/charts/chart.ts";
import { extent } from "../../findings/charts/distributions.ts";
import { dots, intervals } from "../../findings/charts/layers.ts";
import type { Figure, Table, Verdict } from "../../findings/findings.ts";
import type { Setup } from "../../models/model.ts";
import type { FreeParameter } from "../../models/prior.ts";
import { openStudy } from "../../models/study.ts";
import { median } from "../../stats/describe.ts";
import { FAR_OFF, isFarOff, widest } from "../../workflow/audit/gap.ts";
import { defineCheck } from "../check.ts";
import { type Audited, auditsOf } from "./audits.ts";

export const exactGap = defineCheck<Setup & { audits: Audited[] }>(import.meta.url, {
  name: "exact_gap",
  title: "Against the exact posterior",
  quick: true,
  inapplicable({ method, exactMethod }) {
    if (method.exact) return `tests a network, and ${method.name} uses none`;
    return exactMethod ? undefined : "needs a learner or a likelihood, and this model gives only a simulator";
  },
  input: (workflow) => ({ ...workflow.setup, audits: auditsOf(workflow) }),
  async run({ audits, ...setup }) {
    const { free } = (await openStudy(setup)).prior;
    const names = free.map(({ name }) => name);
    return {
      verdict: checkExactGap(audits, names),
      notes: [
        `The distance is the mean gap between the two posteriors' quantiles, in SDs of the exact one; beyond ${FAR_OFF} counts as far off. Those tested are the ones most likely to trouble a network, so it typically does better than this.`,
      ],
      tables: [gapTable(audits, names)],
      figures: [gapFigure(audits, free)],
    };
  },
});

/** A typical distance beyond this earns a warning. Real people lie further out than the training's simulations do. */
const NOTICEABLE = { simulated: 0.2, real: 0.35 };
/** This many times as far fails. */
const GROSS = 1.7;

export function checkExactGap(audits: Audited[], names: string[]): Verdict {
  const typical = (measure: (distance: number, audit: Audited) => number): number[] =>
    names.map((_, at) => median(audits.map((audit) => measure(audit.gap.parameters[at].distance, audit))));
  const distances = typical((distance) => distance).map(
    (distance, at) => `${significant(distance, 2)} SD for ${names[at]}`,
  );
  // The exact fit's own error adds to a distance as an independent error does.
  const excess = typical(
    (distance, { gap, isReal }) =>
      Math.sqrt(Math.max(0, distance ** 2 - gap.error ** 2)) / NOTICEABLE[isReal ? "real" : "simulated"],
  );
  const real = audits.filter(({ isReal }) => isReal);
  const replaced = real.filter(({ isReplaced }) => isReplaced);
  const mended =
    replaced.length > 0
      ? `, and summary.csv has the exact answer for ${nameParticipants(replaced, real.length)} tested`
      : "";
  const rough = audits.filter(({ gap }) => !gap.isSettled).length;
  const isRough = rough > audits.length / 2;
  const caveat = isRough ? ` (${rough} of the exact fits did not settle, so part of that gap is theirs)` : "";
  const found = `On ${audits.length} hard cases, the network typically misses the exact posterior by ${listOf(distances)}${caveat}${mended}`;
  const exactly = `use inference.method: ${audits[0].gap.method}`;
  const advice = isRough
    ? `${exactly} and give it the effort that its flags ask for`
    : `${exactly}, or try more training.simulations`;
  if (Math.max(...excess) > GROSS) return { verdict: "fail", message: `${found}; that is too far, so ${advice}.` };
  if (Math.max(...excess) > 1 || real.some(({ gap }) => isFarOff(gap))) {
    return { verdict: "warn", message: `${found}; to do better, ${advice}.` };
  }
  return { verdict: "pass", message: `${found}.` };
}

function gapTable(audits: Audited[], names: string[]): Table {
  const levels = ["q05", "q50", "q95"];
  return {
    name: "exact_gap",
    columns: [
      ...["subject", "source", "parameter", "distance", "exact_error", "exact_settled", "replaced"],
      ...["network", "exact"].flatMap((fit) => levels.map((level) => `${fit}_${level}`)),
    ],
    rows: audits.flatMap(({ id, isReal, isReplaced, gap }) =>
      gap.parameters.map(({ distance, networkInterval, exactInterval }, at) => [
        ...[id, isReal ? "data" : "simulated", names[at], distance, gap.error, +gap.isSettled, +isReplaced],
        ...networkInterval,
        ...exactInterval,
      ]),
    ),
  };
}

const MOST_DRAWN = 12;
const FITS = [
  { series: "Network", interval: "networkInterval" },
  { series: "Exact", interval: "exactInterval" },
] as const;

function gapFigure(audits: Audited[], free: FreeParameter[]): Figure {
  const shown = audits.toSorted((a, b) => widest(b.gap) - widest(a.gap)).slice(0, MOST_DRAWN);
  const panels = free.map((parameter, at): Panel => {
    const rows = FITS.flatMap(({ series, interval }) =>
      shown.map(({ id, gap }) => {
        const [low, x, high] = gap.parameters[at][interval];
        return { y: id, series, low, x, high };
      }),
    );
    const spans = rows.map(({ x: _, ...span }) => span);
    const centres = rows.map(({ x, y, series }) => ({ x, y, series }));
    return {
      x: parameterAxis(parameter, extent(rows.flatMap(({ low, high }) => [low, high]))),
      y: { title: "Participant", categories: shown.map(({ id }) => id) },
      layers: [intervals(spans, { dodge: true }), dots(centres, { dodge: true })],
    };
  });
  const caption = `Medians and 90% intervals from the network and from ${audits[0].gap.method}, with the largest gap first. Each pair should all but coincide.`;
  return { name: "exact_gap", caption, chart: chart(panels) };
}

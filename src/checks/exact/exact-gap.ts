import { listOf, significant } from "../../common/words.ts";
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
import { nameParticipants } from "../general/outliers.ts";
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

/** A typical distance beyond this earns a warning. */
const NOTICEABLE = 0.4;

export function checkExactGap(audits: Audited[], names: string[]): Verdict {
  const typical = (less: (audit: Audited) => number): number[] =>
    names.map((_, at) => median(audits.map((audit) => audit.gap.parameters[at].distance - less(audit))));
  const distances = listOf(typical(() => 0).map((distance, at) => `${significant(distance, 2)} SD for ${names[at]}`));
  const found = `On ${audits.length} hard cases, the network's posterior typically lies this far from the exact one: ${distances}`;
  const beyondError = Math.max(...typical(({ gap }) => gap.error));
  const replaced = audits.filter(({ isReplaced }) => isReplaced);
  const real = audits.filter(({ isReal }) => isReal).length;
  const mended =
    replaced.length > 0 ? `; summary.csv has the exact answer for ${nameParticipants(replaced, real)} tested` : "";
  const advice = `raise training.simulations, or use inference.method: ${audits[0].gap.method}`;
  if (beyondError > FAR_OFF) return { verdict: "fail", message: `${found}, which is far off${mended}; ${advice}.` };
  const farOff = audits.filter(({ gap }) => isFarOff(gap));
  if (beyondError > NOTICEABLE || farOff.some(({ isReal }) => isReal) || farOff.length > audits.length / 3) {
    return { verdict: "warn", message: `${found}, with ${farOff.length} far off${mended}; to do better, ${advice}.` };
  }
  return { verdict: "pass", message: `${found}${mended}.` };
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

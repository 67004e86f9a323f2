import { parameterAxis } from "../../../findings/charts/axes.ts";
import { chart, type Panel } from "../../../findings/charts/chart.ts";
import { extent } from "../../../findings/charts/distributions.ts";
import { COLORS, dots, intervals, reference } from "../../../findings/charts/layers.ts";
import type { Figure } from "../../../findings/findings.ts";
import { median } from "../../../stats/describe.ts";
import type { Lineup } from "../lineup.ts";
import { NOTABLE_SHIFT, type Shift } from "../shifts.ts";
import { castOf, whoIsShown } from "./cast.ts";

const MOST_NAMED = 40;
const MOST_DOTS = 200;

export function shiftsFigure(lineup: Lineup, shifts: Shift[]): Figure | undefined {
  const cast = castOf(lineup);
  const shown = shifts.filter((shift) => cast.some(({ run }) => run.label === shift.run));
  const byShift = shown.toSorted((one, other) => Math.abs(other.shift) - Math.abs(one.shift));
  const subjects = [...new Set(byShift.map(({ subject }) => subject))];
  if (subjects.length < 2) return undefined;
  const categories = subjects.slice(0, MOST_NAMED);
  const reach = 1.05 * Math.max(1, Math.abs(byShift[0].shift));
  const panels = [...new Set(shown.map(({ parameter }) => parameter))].map(
    (name): Panel => ({
      title: name,
      x: { title: "Shift in posterior SDs", domain: [-reach, reach] },
      y: { title: "Participant", categories },
      layers: [
        reference({ x: 0 }, { dashed: false, color: COLORS.grey }),
        ...[-NOTABLE_SHIFT, NOTABLE_SHIFT].map((x) => reference({ x })),
        ...cast.map(({ run, style }) => {
          const own = shown.filter(
            (one) => one.run === run.label && one.parameter === name && categories.includes(one.subject),
          );
          return dots(
            own.map(({ shift, subject }) => ({ x: shift, y: subject })),
            style,
          );
        }),
      ],
    }),
  );
  const who = subjects.length > MOST_NAMED ? `the ${MOST_NAMED} participants who shift most` : "each participant";
  return {
    name: "compare_shifts",
    caption: `How far the estimates of ${who} lie from those in run ${[...new Set(shown.map(({ from }) => from))].join(" or ")}. Between the dashed lines, a shift is small beside the uncertainty.${whoIsShown(lineup)}`,
    chart: chart(panels),
  };
}

/** Has a row for every run, however many there are. */
export function meansFigure(lineup: Lineup): Figure | undefined {
  const runs = lineup.runs.filter(({ estimates }) => estimates.size > 0);
  if (runs.length === 0) return undefined;
  const isOne = runs.every(({ fingerprints }) => fingerprints.size === 1);
  const panels = lineup.parameters.map((parameter): Panel => {
    const { name } = parameter;
    const points = runs.flatMap(({ label, estimates }) =>
      [...(estimates.get(name)?.values() ?? [])].slice(0, MOST_DOTS).map((one) => ({ ...one, x: one.mean, y: label })),
    );
    const spans = isOne ? points.map(({ y, q05, q95 }) => ({ y, low: q05, high: q95 })) : [];
    const middles = runs.flatMap(({ label: y, estimates }) => {
      const own = estimates.get(name);
      return own ? { x: median([...own.values()].map(({ mean }) => mean)), y } : [];
    });
    return {
      x: parameterAxis(parameter, extent(points.flatMap(({ x, q05, q95 }) => (isOne ? [x, q05, q95] : x)))),
      y: { title: "Run", categories: runs.map(({ label }) => label) },
      layers: [
        intervals(spans),
        dots(isOne ? [] : points, { opacity: 0.35 }),
        dots(middles, { color: COLORS.ink, size: 5 }),
      ],
    };
  });
  const caption = isOne
    ? "The posterior mean and 90% interval in each run."
    : `The participants' posterior means in each run (up to ${MOST_DOTS} of them), with their median in black.`;
  return { name: "compare_means", caption, chart: chart(panels) };
}

export function modelsFigure(lineup: Lineup): Figure | undefined {
  const cast = castOf(lineup).filter(({ run }) => run.probabilities.size > 0);
  const people = cast.flatMap(({ run }) => [...run.probabilities]);
  const categories = [...new Set(people.map(([subject]) => subject))].slice(0, MOST_NAMED);
  const panels = [...new Set(people.flatMap(([, byModel]) => [...byModel.keys()]))].map(
    (model): Panel => ({
      title: model,
      x: { title: "Posterior model probability", domain: [0, 1] },
      y: { title: "Participant", categories },
      layers: cast.map(({ run, style }) => {
        const points = categories.map((y) => ({ x: Number(run.probabilities.get(y)?.get(model)), y }));
        return dots(
          points.filter(({ x }) => !Number.isNaN(x)),
          { ...style, size: 5, opacity: 0.8 },
        );
      }),
    }),
  );
  const caption = `Each model's probability in each run, for up to ${MOST_NAMED} participants.${whoIsShown(lineup)}`;
  return panels.length > 0 ? { name: "compare_models", caption, chart: chart(panels) } : undefined;
}

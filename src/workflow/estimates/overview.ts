import { times } from "../../common/lists.ts";
import { capitalised, countOf, shortList } from "../../common/words.ts";
import { type Named, unitOf } from "../../experiment/naming.ts";
import { parameterAxis } from "../../findings/charts/axes.ts";
import { chart, type Panel } from "../../findings/charts/chart.ts";
import { extent } from "../../findings/charts/distributions.ts";
import { COLORS, dots, intervals } from "../../findings/charts/layers.ts";
import type { Figure, Table } from "../../findings/findings.ts";
import type { FreeParameter } from "../../models/prior.ts";
import { mean, median, sd } from "../../stats/describe.ts";
import { clamp } from "../../stats/special.ts";
import type { Summary } from "./tables.ts";

export interface Estimate extends Named {
  flag?: string;
  truth?: Record<string, number>;
  /** For each free parameter. */
  summaries: Summary[];
}

const MOST_LISTED = 30;
const MOST_DRAWN = 60;
const MOST_NAMED = 5;

/** The terminal shows everyone's estimates if they fit on a screen, and otherwise their spread. */
export function overviewTables(people: Estimate[], free: FreeParameter[]): Table[] {
  // Each parameter gets the decimals that show two digits of a typical posterior SD.
  const spreads = free.map((_, at) => median(people.map(({ summaries }) => summaries[at].sd)));
  const cell = ({ mean, q05, q95 }: Summary, at: number): string => {
    const decimals = clamp(1 - Math.floor(Math.log10(spreads[at])), 0, 8);
    return `${mean.toFixed(decimals)} [${q05.toFixed(decimals)}, ${q95.toFixed(decimals)}]`;
  };
  const individual: Table = {
    name: "estimates",
    title: "Posterior means, with 90% intervals",
    note: free.map((parameter) => parameterAxis(parameter).title).join(", "),
    headline: people.length <= MOST_LISTED,
    columns: ["subject", ...free.map(({ name }) => name)],
    rows: people.map(({ id, summaries }) => [id, ...summaries.map(cell)]),
  };
  if (people.length === 1) return [individual];
  const across: Table = {
    name: "estimates_overview",
    title: `Posterior means across ${countOf(people.length, unitOf(people[0]))}`,
    headline: !individual.headline,
    columns: ["parameter", "mean", "SD", "lowest", "highest", "median posterior SD"],
    rows: free.map(({ name }, at) => {
      const means = people.map(({ summaries }) => summaries[at].mean);
      return [name, mean(means), sd(means), ...extent(means), spreads[at]];
    }),
  };
  return [across, individual];
}

export function flagHeadlines(people: Estimate[]): string[] {
  const flagged = people.filter(({ flag }) => flag).map(({ id, flag }) => `${id} (${flag})`);
  if (flagged.length === 0) return [];
  const count = countOf(flagged.length, unitOf(people[0]));
  return [`Do not trust the estimates of ${count}, flagged in summary.csv: ${shortList(flagged, MOST_NAMED)}.`];
}

export function forestPlot(people: Estimate[], free: FreeParameter[]): Figure {
  const ranked = people.toSorted((one, other) => one.summaries[0].q50 - other.summaries[0].q50);
  const count = Math.min(people.length, MOST_DRAWN);
  const shown = times(count, (row) => ranked[Math.round((row * (people.length - 1)) / Math.max(1, count - 1))]);
  const prior = "(prior)";
  const unit = capitalised(unitOf(people[0]));
  const panels = free.map((parameter, at): Panel => {
    const [low, centre, high] = [0.05, 0.5, 0.95].map((level) => parameter.distribution.quantile(level));
    const rows = shown.map(({ id, flag, summaries }) => ({
      y: id,
      series: flag ? "Flagged" : "Posterior",
      ...summaries[at],
    }));
    const truths = shown.flatMap(({ id, truth }) =>
      truth?.[parameter.name] === undefined ? [] : [{ y: id, x: truth[parameter.name] }],
    );
    const reach = extent([low, high, ...rows.flatMap(({ q05, q95 }) => [q05, q95]), ...truths.map(({ x }) => x)]);
    const grey = { series: "Prior", color: COLORS.grey };
    return {
      x: parameterAxis(parameter, reach),
      y: { title: unit, categories: [prior, ...shown.map(({ id }) => id)] },
      layers: [
        intervals([{ y: prior, low, high }], grey),
        dots([{ y: prior, x: centre }], grey),
        ...Object.entries({ Posterior: COLORS.blue, Flagged: COLORS.red }).flatMap(([series, color]) => {
          const own = rows.filter((row) => row.series === series);
          return [
            intervals(
              own.map(({ y, q05, q95 }) => ({ y, low: q05, high: q95 })),
              { series, color },
            ),
            dots(
              own.map(({ y, q50 }) => ({ y, x: q50 })),
              { series, color },
            ),
          ];
        }),
        dots(truths, { series: "True value", color: COLORS.orange }),
      ],
    };
  });
  const order = people.length > 1 ? ` ${unit}s are in order of ${free[0].name}.` : "";
  const choice =
    count < people.length
      ? ` Shown are ${count} of ${countOf(people.length, unitOf(people[0]))}, evenly spaced in that order.`
      : "";
  const caption = `Posterior medians and 90% intervals. An interval as wide as the prior's means that the data said little.${order}${choice}`;
  return { name: "forest", caption, chart: chart(panels) };
}

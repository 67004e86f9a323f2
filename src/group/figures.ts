import { type Axis, DENSITY_AXIS, parameterAxis } from "../findings/charts/axes.ts";
import { chart, type Panel } from "../findings/charts/chart.ts";
import { density, extent } from "../findings/charts/distributions.ts";
import { diagonal, dots, intervals, reference } from "../findings/charts/layers.ts";
import type { Figure } from "../findings/findings.ts";
import type { Fit } from "../inference/method.ts";
import type { FreeParameter } from "../models/prior.ts";
import { median } from "../stats/describe.ts";
import { contrast, pairsOf } from "./contrasts.ts";
import type { GroupFit } from "./fit-groups.ts";
import { STATISTICS } from "./settings.ts";

const MOST_PAIRS_DRAWN = 30;

export function groupFigures(groups: GroupFit[], free: FreeParameter[], fits: Fit[], legend = "Group"): Figure[] {
  const pairs = pairsOf(groups).length;
  const differences = pairs > 0 && pairs <= MOST_PAIRS_DRAWN ? [differenceFigure(groups, free)] : [];
  return [populationFigure(groups, free, legend), ...differences, shrinkageFigure(groups, free, fits, legend)];
}

function populationFigure(groups: GroupFit[], free: FreeParameter[], legend: string): Figure {
  const panels = STATISTICS.flatMap((statistic) =>
    free.map(({ unconstrainedName }, at): Panel => {
      const widest = Math.max(...groups.map(({ moments }) => extent(moments[at].sd)[1]));
      const x: Axis =
        statistic === "mean"
          ? { title: `Mean of ${unconstrainedName}` }
          : { title: `SD of ${unconstrainedName}`, domain: [0, widest] };
      return {
        x,
        y: DENSITY_AXIS,
        layers: groups.flatMap(({ name, moments }) => density(moments[at][statistic], x, { series: name })),
      };
    }),
  );
  return {
    name: "group_populations",
    caption: "The posterior of each parameter's mean and SD in the population behind each group.",
    chart: chart(panels, { legend, columns: free.length === 2 ? 2 : undefined }),
  };
}

function differenceFigure(groups: GroupFit[], free: FreeParameter[]): Figure {
  const panels = free.map(({ unconstrainedName }, at): Panel => {
    const rows = pairsOf(groups).map(({ group, reference: other }) => ({
      y: `${group.name} − ${other.name}`,
      ...contrast(group.moments[at].mean, other.moments[at].mean),
    }));
    const reach = Math.max(...rows.flatMap(({ q025, q975 }) => [-q025, q975]));
    return {
      x: { title: `Difference in ${unconstrainedName}`, domain: [-reach, reach] },
      y: { title: "", categories: rows.map(({ y }) => y), bare: at > 0 },
      layers: [
        reference({ x: 0 }),
        intervals(rows.map(({ y, q025, q975 }) => ({ y, low: q025, high: q975 }))),
        dots(rows.map(({ y, q50 }) => ({ y, x: q50 }))),
      ],
    };
  });
  return {
    name: "group_differences",
    caption: "Differences between the populations' means: posterior medians and 95% intervals.",
    chart: chart(panels),
  };
}

function shrinkageFigure(groups: GroupFit[], free: FreeParameter[], fits: Fit[], legend: string): Figure {
  const panels = free.map((parameter, at): Panel => {
    const points = groups.flatMap(({ name, members, people }) =>
      members.map((person, member) => ({
        x: median(fits[person].draws[at]),
        y: people[member].summaries[at].q50,
        series: name,
      })),
    );
    const domain = extent(points.flatMap(({ x, y }) => [x, y]));
    const axis = parameterAxis(parameter, domain);
    return {
      title: axis.title,
      x: { ...axis, title: "Fitted alone" },
      y: { ...axis, title: "Within the group" },
      layers: [diagonal(...domain), dots(points, { opacity: 0.7 })],
    };
  });
  return {
    name: "group_shrinkage",
    caption:
      "Each participant's posterior median, alone and within their group. The less someone's own data say, the further they move from the dashed line towards their group's mean.",
    chart: chart(panels, { legend, aspect: 1 }),
  };
}

import { parameterAxis } from "../../findings/charts/axes.ts";
import { type Chart, chart, type Panel } from "../../findings/charts/chart.ts";
import { extent } from "../../findings/charts/distributions.ts";
import { dots, type Style } from "../../findings/charts/layers.ts";
import type { FreeParameter } from "../../models/prior.ts";
import { thinned } from "../../stats/resample.ts";

/** Draws of each free parameter, and how to show them. */
export interface Cloud {
  draws: ArrayLike<number>[];
  style: Style;
}

export const PAIRS_DOTS = 200;
const MOST_PAIRED = 5;

/** A scatter plot for each pair of the first few parameters. Needs two at least. */
export function pairsChart(free: FreeParameter[], clouds: Cloud[]): Chart {
  const shown = clouds.map(({ draws }) => draws.map((all) => [...thinned(all, Math.min(all.length, PAIRS_DOTS))]));
  const axes = free
    .slice(0, MOST_PAIRED)
    .map((parameter, at) => parameterAxis(parameter, extent(shown.flatMap((draws) => draws[at]))));
  const panels = axes.flatMap((x, across) =>
    axes.slice(across + 1).map((y, offset): Panel => {
      const layers = shown.map((draws, cloud) => {
        const points = draws[across].map((value, draw) => ({ x: value, y: draws[across + 1 + offset][draw] }));
        return dots(points, { size: 2.5, opacity: 0.5, ...clouds[cloud].style });
      });
      return { x, y, layers };
    }),
  );
  return chart(panels, { aspect: 1 });
}

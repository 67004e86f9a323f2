import { parameterAxis } from "../../findings/charts/axes.ts";
import { type Chart, chart, type Panel } from "../../findings/charts/chart.ts";
import { extent } from "../../findings/charts/distributions.ts";
import { dots, type Style } from "../../findings/charts/layers.ts";
import type { FreeParameter } from "../../models/prior.ts";

/** Draws of each free parameter, and how to show them. */
export interface Cloud {
  draws: ArrayLike<number>[];
  style: Style;
}

export const PAIRS_DOTS = 200;
const MOST_PAIRED = 5;

/** A scatter plot for each pair of the first few parameters. Needs two at least. */
export function pairsChart(free: FreeParameter[], clouds: Cloud[]): Chart {
  const thinned = clouds.map(({ draws }) => draws.map(thin));
  const axes = free
    .slice(0, MOST_PAIRED)
    .map((parameter, at) => parameterAxis(parameter, extent(thinned.flatMap((draws) => draws[at]))));
  const panels = axes.flatMap((x, across) =>
    axes.slice(across + 1).map((y, offset): Panel => {
      const layers = thinned.map((draws, cloud) => {
        const points = draws[across].map((value, draw) => ({ x: value, y: draws[across + 1 + offset][draw] }));
        return dots(points, { size: 2.5, opacity: 0.5, ...clouds[cloud].style });
      });
      return { x, y, layers };
    }),
  );
  return chart(panels, { aspect: 1 });
}

function thin(draws: ArrayLike<number>): number[] {
  const count = Math.min(draws.length, PAIRS_DOTS);
  return Array.from({ length: count }, (_, dot) => draws[Math.floor((dot * draws.length) / count)]);
}

import { times } from "../../common/lists.ts";
import { countOf } from "../../common/words.ts";
import { parameterAxis } from "../../findings/charts/axes.ts";
import { chart, type Panel } from "../../findings/charts/chart.ts";
import { line, type Point, reference } from "../../findings/charts/layers.ts";
import type { Figure } from "../../findings/findings.ts";
import type { FreeParameter } from "../../models/prior.ts";
import { binCounts } from "../../stats/density.ts";
import { meanRanks } from "../../stats/ranks.ts";

const TRACED = 250;
const RANK_BINS = 10;

export function chainFigures(free: FreeParameter[], id: string, draws: Float64Array[], chains: number): Figure[] {
  const length = Math.floor(draws[0].length / chains);
  const byChain = (values: Float64Array, points: (chain: Float64Array) => Point[]): Point[] =>
    times(chains, (chain) =>
      points(values.subarray(chain * length, (chain + 1) * length)).map((point) => ({
        ...point,
        series: `${chain + 1}`,
      })),
    ).flat();
  const stride = Math.ceil(length / TRACED);
  const traces = free.map((parameter, at): Panel => {
    const points = byChain(draws[at], (chain) =>
      times(length / stride, (i) => ({ x: i * stride + 1, y: chain[i * stride] })),
    );
    return { x: { title: "Draw" }, y: parameterAxis(parameter), layers: [line(points, { size: 0.4, opacity: 0.8 })] };
  });
  const ranks = free.map(({ name }, at): Panel => {
    const points = byChain(meanRanks(draws[at]), (chain) => {
      const counts = binCounts(chain, [0.5, draws[at].length + 0.5], RANK_BINS);
      return [...counts, counts[RANK_BINS - 1]].map((y, bin) => ({ x: bin / RANK_BINS, y }));
    });
    const highest = 1.1 * Math.max(...points.map(({ y }) => Number(y)));
    const layers = [line(points, { steps: true }), reference({ y: length / RANK_BINS })];
    return {
      title: name,
      x: { title: "Fractional rank", domain: [0, 1] },
      y: { title: "Draws", domain: [0, highest] },
      layers,
    };
  });
  const whose = `${countOf(chains, "chain")} of participant ${id}`;
  return [
    {
      name: "mcmc_trace",
      caption: `The ${whose}. They should overlap, with no trends and no flat stretches.`,
      chart: chart(traces, { legend: "Chain" }),
    },
    {
      name: "mcmc_ranks",
      caption: `Where each of the ${whose} ranks among all the draws. Chains that agree stay near the dashed line.`,
      chart: chart(ranks, { legend: "Chain" }),
    },
  ];
}

import { times } from "../../common/lists.ts";
import { countOf } from "../../common/words.ts";
import type { Participant } from "../../experiment/data-set.ts";
import { named, nameParticipant, unitOf } from "../../experiment/naming.ts";
import { DENSITY_AXIS, parameterAxis } from "../../findings/charts/axes.ts";
import { chart, type Panel } from "../../findings/charts/chart.ts";
import { densities, density, exactDensity, extent } from "../../findings/charts/distributions.ts";
import { COLORS, reference } from "../../findings/charts/layers.ts";
import type { Figure } from "../../findings/findings.ts";
import type { Fit } from "../../inference/method.ts";
import type { FreeParameter } from "../../models/prior.ts";
import type { Random } from "../../stats/random.ts";
import { PAIRS_DOTS, pairsChart } from "./pairs.ts";

const MOST_DRAWN = 20;
const PRIOR = { series: "Prior", color: COLORS.grey };
const POSTERIOR = { series: "Posterior", color: COLORS.blue };

export function densitiesFigure(free: FreeParameter[], participants: Participant[], fits: Fit[]): Figure {
  const shown = fits.slice(0, MOST_DRAWN);
  const panels = free.map((parameter, at): Panel => {
    const { name, distribution } = parameter;
    const reach = [
      distribution.quantile(0.01),
      distribution.quantile(0.99),
      ...shown.flatMap(({ draws }) => extent(draws[at], 0.001)),
    ];
    const x = parameterAxis(parameter, extent(reach));
    const truth = participants[0].truth?.[name];
    const posteriors =
      shown.length === 1
        ? density(shown[0].draws[at], x, POSTERIOR)
        : [
            densities(
              shown.map(({ draws }) => draws[at]),
              x,
              { ...POSTERIOR, size: 0.6, opacity: 0.6 },
            ),
          ];
    const marked = shown.length === 1 && truth !== undefined ? [reference({ x: truth }, { series: "True value" })] : [];
    return { x, y: DENSITY_AXIS, layers: [...exactDensity(distribution, x, PRIOR), ...posteriors, ...marked] };
  });
  const first = named(participants[0]);
  const whose =
    shown.length < fits.length
      ? `the first ${countOf(shown.length, unitOf(first))}`
      : shown.length > 1
        ? `each ${unitOf(first)}`
        : nameParticipant(first);
  const caption = `The prior, and the posterior of ${whose}. The more they differ, the more the data had to say.`;
  return { name: "prior_posterior", caption, chart: chart(panels) };
}

export function pairsFigure(free: FreeParameter[], participant: Participant, { draws }: Fit, random: Random): Figure {
  const fromPrior = free.map(({ fromNormal }) => times(PAIRS_DOTS, () => fromNormal(random.normal())));
  return {
    name: "posterior_pairs",
    caption: `Draws from the prior and from the posterior of ${nameParticipant(named(participant))}. A slanted cloud means that two parameters trade off: more of one can make up for the other.`,
    chart: pairsChart(free, [
      { draws: fromPrior, style: { ...PRIOR, opacity: 0.3 } },
      { draws, style: POSTERIOR },
    ]),
  };
}

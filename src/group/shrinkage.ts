import { median } from "../stats/describe.ts";
import { psis } from "../stats/psis.ts";
import type { Random } from "../stats/random.ts";
import { systematicResample } from "../stats/resample.ts";
import { type Summary, summarise } from "../workflow/estimates/tables.ts";
import type { Draws } from "./cells.ts";
import type { PopulationPosterior } from "./population.ts";

/** One participant's posterior once the rest of their group is taken into account. */
export interface Shrunken {
  /** For each free parameter, on the natural scale. */
  summaries: Summary[];
  /** How many independent draws theirs are worth once reweighted, under a typical population. */
  effectiveDraws: number;
}

const POPULATIONS_USED = 400;

/** Averages each draw's normalised weight over the populations that a chain visited. */
export function shrink(
  posterior: PopulationPosterior,
  people: Draws[],
  populations: Float64Array[],
  random: Random,
): Shrunken[] {
  const { cells, likelihood } = posterior;
  const totals = cells.people.map(({ weight }) => new Float64Array(weight.length));
  const sizes = people.map((): number[] => []);
  const stride = Math.ceil(populations[0].length / POPULATIONS_USED);
  for (let draw = 0; draw < populations[0].length; draw += stride) {
    likelihood.forEachPerson(
      Float64Array.from(populations, (draws) => draws[draw]),
      (weights, person) => {
        const { weight, squares } = cells.people[person];
        let sumOfSquares = 0;
        for (let cell = 0; cell < weights.length; cell++) {
          totals[person][cell] += weights[cell];
          if (squares[cell] > 0) sumOfSquares += (weights[cell] / weight[cell]) ** 2 * squares[cell];
        }
        sizes[person].push(1 / sumOfSquares);
      },
    );
  }
  return cells.people.map(({ cellOf, share }, person) => {
    const { logWeights } = psis(share.map((part, draw) => Math.log(part * totals[person][cellOf[draw]])));
    const picked = systematicResample(logWeights.map(Math.exp), cellOf.length, random);
    return {
      summaries: people[person].map((draws) => summarise(Float64Array.from(picked, (draw) => draws[draw]))),
      effectiveDraws: median(sizes[person]),
    };
  });
}

import { mean } from "../../stats/describe.ts";
import { gaussianLike } from "../../stats/gaussian.ts";
import type { Random } from "../../stats/random.ts";
import { LOG_ROOT_TWO_PI } from "../../stats/special.ts";

/** Parameter values on the scale where the prior is standard normal, with the prior's density over the proposal's. */
export interface Founder {
  position: ArrayLike<number>;
  weight: number;
}

export type Proposal = (random: Random) => Founder;

export function fromPrior(dimensions: number): Proposal {
  return (random) => ({ position: standardNormals(dimensions, random), weight: 1 });
}

/** This share still comes from the prior, which bounds the weights and keeps the early trials' predictions sound. */
const FROM_PRIOR = 0.2;
const WIDENING = 1.2;

/** A Gaussian somewhat wider than the posterior so far, and the wider the fewer distinct draws that rests on. */
export function aroundDraws(columns: Float64Array[], effectiveDraws: number, random: Random): Proposal {
  const blur = 1 / Math.sqrt(effectiveDraws);
  const gaussian = gaussianLike(
    columns.map((column) => {
      const centre = mean(column);
      return column.map((value) => centre + WIDENING * (value - centre) + blur * random.normal());
    }),
  );
  return (random) => {
    const position = random.uniform() < FROM_PRIOR ? standardNormals(columns.length, random) : gaussian.draw(random);
    let logPrior = 0;
    for (const z of position) logPrior -= (z * z) / 2 + LOG_ROOT_TWO_PI;
    return {
      position,
      weight: 1 / (FROM_PRIOR + (1 - FROM_PRIOR) * Math.exp(gaussian.logDensity(position) - logPrior)),
    };
  };
}

function standardNormals(count: number, random: Random): Float64Array {
  return new Float64Array(count).map(() => random.normal());
}

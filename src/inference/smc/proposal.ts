import { times } from "../../common/lists.ts";
import { mean } from "../../stats/describe.ts";
import { type Gaussian, gaussianLike } from "../../stats/gaussian.ts";
import type { Random } from "../../stats/random.ts";
import { LOG_ROOT_TWO_PI } from "../../stats/special.ts";

/** Parameter values on the scale where the prior is standard normal, with the prior's density over the proposal's. */
export interface Founder {
  position: ArrayLike<number>;
  weight: number;
}

/** This share still comes from the prior, which bounds the weights and keeps the early trials' predictions sound. */
const FROM_PRIOR = 0.2;
const WIDENING = 1.2;
/** A proposal counts as this many draws when it is renewed. */
const INERTIA = 2;
export const DRAWS_FOR_PROPOSAL = 500;

/** Where founders come from: at first the prior, and then mostly a Gaussian that closes in on the posterior. */
export class Proposal {
  private readonly dimensions: number;
  private gaussian?: Gaussian;

  constructor(dimensions: number) {
    this.dimensions = dimensions;
  }

  draw(random: Random): Founder {
    const { gaussian } = this;
    if (!gaussian) return { position: this.fromPrior(random), weight: 1 };
    const position = random.uniform() < FROM_PRIOR ? this.fromPrior(random) : gaussian.draw(random);
    let logPrior = 0;
    for (const z of position) logPrior -= (z * z) / 2 + LOG_ROOT_TWO_PI;
    return {
      position,
      weight: 1 / (FROM_PRIOR + (1 - FROM_PRIOR) * Math.exp(gaussian.logDensity(position) - logPrior)),
    };
  }

  /** Ends up somewhat wider than these draws. It goes the further towards them, the more independent ones they are worth. */
  moveTowards(columns: Float64Array[], effectiveDraws: number, random: Random): void {
    const kept = Math.ceil((DRAWS_FOR_PROPOSAL * INERTIA) / (INERTIA + effectiveDraws));
    const old = times(kept, () => this.gaussian?.draw(random) ?? this.fromPrior(random));
    this.gaussian = gaussianLike(
      columns.map((column, i) => {
        const centre = mean(column);
        const widened = (at: number): number => centre + WIDENING * (column[at % column.length] - centre);
        return times(DRAWS_FOR_PROPOSAL, (at) => (at < kept ? old[at][i] : widened(at)));
      }),
    );
  }

  private fromPrior(random: Random): number[] {
    return times(this.dimensions, () => random.normal());
  }
}

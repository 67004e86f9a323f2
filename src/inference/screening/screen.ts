import { times } from "../../common/lists.ts";
import type { DataSet, Participant } from "../../experiment/data-set.ts";
import type { Study } from "../../models/study.ts";
import { mean, sd, sorted } from "../../stats/describe.ts";
import { type Random, randomStream } from "../../stats/random.ts";
import { countBelow } from "../../stats/ranks.ts";
import { type Fit, flagged } from "../method.ts";
import { signsOf } from "./signs.ts";

/** How unlike the model's simulations a data set is. */
export interface Oddity {
  /** The share of simulations whose most extreme sign is as extreme. */
  pValue: number;
  /** Its most extreme sign. */
  what: string;
}

export const FLAG_LEVEL = 0.01;

/** Enough for a p-value as small as 0.004, however many signs there are for trials. */
const SIMULATIONS = 3000;

/** Flags the participants whose responses the model could hardly have produced. */
export function screened(
  fits: Fit[],
  participants: Participant[],
  { study, seed, isExact }: { study: Study; seed: number; isExact: boolean },
): Fit[] {
  return fits.map((fit, person) => {
    const { data } = participants[person];
    // A few counts can be rare under the prior and yet sound, and an exact fit of them is right regardless.
    if (isExact && data.kind !== "trials") return fit;
    const { pValue, what } = oddityOf(study, seed, data);
    return pValue <= FLAG_LEVEL ? flagged(fit, `responses the model could hardly have produced: ${what}`) : fit;
  });
}

const references = new WeakMap<Study, Reference>();

/** One set of simulations serves a whole study. Only a design that the study cannot draw needs its own. */
export function oddityOf(study: Study, seed: number, data: DataSet): Oddity {
  const { experiment } = study;
  if (experiment.outside(data)) {
    const design = experiment.designOf(data);
    return new Reference(study, () => design, seed).judge(data);
  }
  const reference = references.get(study) ?? new Reference(study, (random) => experiment.drawDesign(random), seed);
  references.set(study, reference);
  return reference.judge(data);
}

class Reference {
  private readonly study: Study;
  /** For each sign, its scores in the simulations, ascending. */
  private readonly scores: Float64Array[];
  private readonly moments: { centre: number; spread: number }[];
  /** For each simulation, how many score as high on its most extreme sign. Ascending. */
  private readonly rarest: Float64Array;

  constructor(study: Study, drawDesign: (random: Random) => unknown, seed: number) {
    const { model, prior, experiment } = study;
    const random = randomStream(seed, "screening");
    const simulated = times(SIMULATIONS, () =>
      signsOf(model.simulate(prior.draw(random), drawDesign(random), random), experiment.profile),
    );
    this.study = study;
    this.scores = simulated[0].map((_, sign) => sorted(simulated.map((signs) => signs[sign].score)));
    this.moments = this.scores.map((scores) => ({ centre: mean(scores), spread: sd(scores) || 1 }));
    this.rarest = sorted(
      simulated.map((signs) => Math.min(...signs.map(({ score }, sign) => this.asHigh(sign, score)))),
    );
  }

  judge(data: DataSet): Oddity {
    const signs = signsOf(data, this.study.experiment.profile).map(({ what, score }, sign) => ({
      what,
      // A simulation counts itself, so this one must too.
      count: 1 + this.asHigh(sign, score),
      z: (score - this.moments[sign].centre) / this.moments[sign].spread,
    }));
    const [{ what, count }] = signs.sort((a, b) => a.count - b.count || b.z - a.z);
    return { pValue: (1 + countBelow(this.rarest, count + 1)) / (1 + SIMULATIONS), what };
  }

  private asHigh(sign: number, score: number): number {
    return SIMULATIONS - countBelow(this.scores[sign], score);
  }
}

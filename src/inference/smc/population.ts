import { times } from "../../common/lists.ts";
import type { Learner, LearnerSource } from "../../models/learner.ts";
import type { Values } from "../../models/model.ts";
import type { JointPrior } from "../../models/prior.ts";
import type { Study } from "../../models/study.ts";
import { logSumExp } from "../../stats/special.ts";
import { Island, type Passage } from "./island.ts";
import type { Layout } from "./layout.ts";
import type { Founder, Proposal } from "./proposal.ts";

export interface LearnerModel {
  prior: JointPrior;
  source: LearnerSource;
}

export function learnerModel({ model, prior }: Study): LearnerModel {
  if (!model.learner) throw new Error("This model gives no trial-by-trial learner.");
  return { prior, source: model.learner };
}

/** One independent estimate of the posterior and the evidence. */
export interface Population {
  /** After each trial, the log chance of the responses so far. */
  logEvidence: Float64Array;
  /** The founders who left descendants, with weights that sum to 1. */
  survivors: Founder[];
}

/**
 * Founders with similar parameters share an island, and compete only there. Otherwise the guessing of the early trials
 * would kill off the low error rates that the later trials need.
 */
export function runPopulation(
  { prior, source }: LearnerModel,
  proposal: Proposal,
  { islands, islandSize }: Layout,
  passage: Passage,
): Population {
  const { trials, random } = passage;
  const everyone = times(islands * islandSize, () => proposal(random));
  const results = neighbourhoods(everyone, islands, 0).map((founders) => {
    const valuesOf = ({ position }: Founder): Values =>
      prior.valuesAt(prior.free.map((free, i) => free.fromNormal(position[i])));
    const weights = Float64Array.from(founders, ({ weight }) => weight / everyone.length);
    const start = (founder: number): Learner => source.start(valuesOf(founders[founder]), trials.stimuli, random);
    return { founders, ...new Island(start, weights, passage).run() };
  });
  const logEvidence = Float64Array.from(trials.shown, (_, trial) =>
    logSumExp(results.map(({ logTotals }) => logTotals[trial])),
  );
  const last = trials.shown.length - 1;
  const survivors: Founder[] = [];
  for (const { founders, logTotals, shares } of results) {
    const islandShare = Math.exp(logTotals[last] - logEvidence[last]);
    shares.forEach((share, founder) => {
      if (share > 0) survivors.push({ position: founders[founder].position, weight: share * islandShare });
    });
  }
  return { logEvidence, survivors };
}

/** Halves the founders along one parameter after another. */
function neighbourhoods(founders: Founder[], count: number, depth: number): Founder[][] {
  const dimensions = founders[0].position.length;
  if (count === 1 || dimensions === 0) return [founders];
  const along = depth % dimensions;
  const middle = Float64Array.from(founders, ({ position }) => position[along]).sort()[founders.length >> 1];
  return [true, false].flatMap((below) =>
    neighbourhoods(
      founders.filter(({ position }) => position[along] < middle === below),
      count / 2,
      depth + 1,
    ),
  );
}

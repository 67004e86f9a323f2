import { times } from "../../common/lists.ts";
import type { Guides, Learner, LearnerSource, StandIn } from "../../models/learner.ts";
import type { Values } from "../../models/model.ts";
import type { JointPrior } from "../../models/prior.ts";
import type { Study } from "../../models/study.ts";
import { logSumExp } from "../../stats/special.ts";
import { Island, type IslandResult, type Passage } from "./island.ts";
import type { Layout } from "./layout.ts";
import type { Pacing } from "./pacing.ts";
import type { Founder, Proposal } from "./proposal.ts";

const FOUNDERS_FOR_A_MEDIAN = 200;
/** For stand-ins, whose copies are dear enough to be made every other trial at most. */
const handsOff: Guides = () => ({ interval: 2, nudge: () => 1, promise: () => 1 });

export interface LearnerModel {
  prior: JointPrior;
  source: LearnerSource;
}

export function learnerModel({ model, prior }: Study): LearnerModel {
  if (!model.learner) throw new Error("This model gives no trial-by-trial learner.");
  return { prior, source: model.learner };
}

/** What all the populations of one participant share, and this one's part among them. */
export interface Expedition extends Omit<Passage, "guide" | "sizes"> {
  guides?: Guides;
  standIn?: StandIn;
  pacing: Pacing;
}

/** One independent estimate of the posterior and the evidence. */
export interface Population {
  /** After each trial, the log chance of the responses so far. */
  logEvidence: Float64Array;
  /** The founders who left descendants, with weights that sum to 1. */
  survivors: Founder[];
}

type Settlement = IslandResult & { founders: Founder[] };

/**
 * Founders with similar parameters share an island, and compete only there. Otherwise the guessing of the early trials
 * would kill off the low error rates that the later trials need. Those whom a stand-in suits have islands of their own.
 */
export function runPopulation(
  { prior, source }: LearnerModel,
  proposal: Proposal,
  { islands, islandSize, mostAtOnce }: Layout,
  { guides, standIn, pacing, ...passage }: Expedition,
): Population {
  const { trials, random } = passage;
  const valuesAt = (position: ArrayLike<number>): Values =>
    prior.valuesAt(prior.free.map((free, i) => free.fromNormal(position[i])));
  // With every parameter fixed there is nothing to part founders by, and one large island does best.
  const count = prior.free.length > 0 ? islands : 1;
  const crowding = pacing.crowding();
  const sizesFor = (size: number): Float64Array =>
    crowding.map((share) => Math.ceil(Math.min(share * size, mostAtOnce)));
  const everyone = times(count * sizesFor((islandSize * islands) / count)[0], () => proposal.draw(random));
  const [guided, stoodIn] = partition(everyone, ({ position }) => standIn?.suits(valuesAt(position)) ?? false);

  const settle = (group: Founder[], start: (values: Values) => Learner, guideFor?: Guides): Settlement[] => {
    if (group.length === 0) return [];
    const share = group.length / everyone.length;
    const own = 2 ** Math.max(0, Math.round(Math.log2(share * count)));
    const sizes = sizesFor((share * islandSize * islands) / own);
    return neighbourhoods(group, own, 0).map((founders) => {
      const weights = new Float64Array(founders.map(({ weight }) => weight / everyone.length));
      const guide = guideFor?.(valuesAt(prior.free.map((_, i) => middleOf(founders, i))));
      const island = new Island((at) => start(valuesAt(founders[at].position)), weights, { ...passage, sizes, guide });
      return { founders, ...island.run() };
    });
  };
  const results = settle(guided, (values) => source.start(values, trials.stimuli, random), guides);
  if (standIn) results.push(...settle(stoodIn, (values) => standIn.start(values, random), handsOff));
  const logEvidence = Float64Array.from(trials.shown, (_, trial) =>
    logSumExp(results.map(({ logTotals }) => logTotals[trial])),
  );
  const last = trials.shown.length - 1;
  const survivors: Founder[] = [];
  for (const { founders, logTotals, shares, losses } of results) {
    const islandShare = Math.exp(logTotals[last] - logEvidence[last]);
    pacing.note(losses, islandShare * islandSize);
    shares.forEach((share, founder) => {
      if (share > 0) survivors.push({ position: founders[founder].position, weight: share * islandShare });
    });
  }
  return { logEvidence, survivors };
}

/** Halves the founders along one parameter after another. */
function neighbourhoods(founders: Founder[], count: number, depth: number): Founder[][] {
  if (count === 1) return [founders];
  const along = depth % founders[0].position.length;
  const middle = middleOf(founders, along);
  const halves = partition(founders, ({ position }) => position[along] < middle);
  return halves.flatMap((half) => neighbourhoods(half, count / 2, depth + 1));
}

/** Those who fail the test, and those who pass. */
function partition(founders: Founder[], test: (founder: Founder) => boolean): Founder[][] {
  const parts: Founder[][] = [[], []];
  for (const founder of founders) parts[+test(founder)].push(founder);
  return parts;
}

/** The median along one parameter, near enough: the founders are in random order, and sorting them all is slow. */
function middleOf(founders: Founder[], along: number): number {
  const some = founders.slice(0, FOUNDERS_FOR_A_MEDIAN).map(({ position }) => position[along]);
  return new Float64Array(some).sort()[some.length >> 1];
}

import { times } from "../common/lists.ts";
import { defineJob, defineRoutine } from "../engine/job.ts";
import type { Setup } from "../models/model.ts";
import { openStudy, setupOf } from "../models/study.ts";
import { type Convergence, convergence } from "../stats/convergence.ts";
import { sum } from "../stats/describe.ts";
import type { NutsSample } from "../stats/nuts/sample.ts";
import { randomStream } from "../stats/random.ts";
import type { Draws } from "./cells.ts";
import { type Group, groupsOf } from "./membership.ts";
import { drawMore, type Refittable } from "./more-draws.ts";
import { type ChainLength, type Moments, momentsOf, PopulationPosterior } from "./population.ts";
import { type Hyperpriors, STATISTICS } from "./settings.ts";
import { type Shrunken, shrink } from "./shrinkage.ts";

export interface GroupInput extends Refittable {
  group: { by?: string; hyperpriors: Hyperpriors; draws: number };
}

export interface GroupFit extends Group {
  moments: Moments;
  /** Of every mean and SD. */
  convergence: Convergence[];
  divergences: number;
  /** For each member, with the number of draws that they had in the end. */
  people: (Shrunken & { draws: number })[];
}

/** With fewer effective draws than this, a participant gets more. */
export const ENOUGH_DRAWS = 50;
const MOST_ROUNDS = 2;
const CHAINS = 4;
const WARMUP = 250;
const PILOT: ChainLength = { warmup: 100, draws: 100, targetAcceptance: 0.8 };

export const fitGroupsJob = defineJob<GroupInput, GroupFit[]>(import.meta.url, "fit_groups", async (input, context) => {
  const groups = groupsOf(input.participants, input.group.by);
  const draws = input.fits.map((fit) => fit.draws);
  const workOf = ({ name, members }: Group): GroupWork => ({
    ...setupOf(input),
    name,
    hyperpriors: input.group.hyperpriors,
    people: members.map((person) => draws[person]),
  });

  for (let round = 1, unsettled = groups; round <= MOST_ROUNDS && unsettled.length > 0; round++) {
    const sizes = await context.map(pilot, unsettled.map(workOf), { total: unsettled.length, unit: "pilot fits" });
    const starved = unsettled.map(({ members }, group) => members.filter((_, at) => sizes[group][at] < ENOUGH_DRAWS));
    const more = await drawMore(input, starved.flat(), round, context);
    for (const [person, fit] of more) draws[person] = joined([draws[person], fit.draws]);
    unsettled = unsettled.filter((_, group) => starved[group].length > 0);
  }

  const length = { warmup: WARMUP, draws: Math.ceil(input.group.draws / CHAINS), targetAcceptance: 0.85 };
  const work = groups.flatMap((group) => times(CHAINS, (chain) => ({ ...workOf(group), chain, length })));
  const chains = await context.map(runChain, work, { total: work.length, unit: "chains" });
  const sampled = groups.map((group, at) => ({
    ...workOf(group),
    chains: chains.slice(at * CHAINS, (at + 1) * CHAINS),
  }));
  return (await context.map(conclude, sampled)).map((fit, at) => ({ ...groups[at], ...fit }));
});

interface GroupWork extends Setup {
  name: string;
  hyperpriors: Hyperpriors;
  people: Draws[];
}

/** A short chain, to learn each person's effective number of draws. */
const pilot = defineRoutine(import.meta.url, "pilot", async (work: GroupWork) => {
  const posterior = await posteriorOf(work);
  const random = randomStream(work.seed, "group", work.name, "pilot");
  return shrink(posterior, work.people, posterior.sample(PILOT, random).draws, random).map(
    ({ effectiveDraws }) => effectiveDraws,
  );
});

const runChain = defineRoutine(
  import.meta.url,
  "chain",
  async (work: GroupWork & { chain: number; length: ChainLength }) =>
    (await posteriorOf(work)).sample(work.length, randomStream(work.seed, "group", work.name, work.chain)),
);

const conclude = defineRoutine(import.meta.url, "conclude", async (work: GroupWork & { chains: NutsSample[] }) => {
  const populations = joined(work.chains.map(({ draws }) => draws));
  const moments = momentsOf(populations, (await openStudy(work)).prior.free);
  const people = shrink(
    await posteriorOf(work),
    work.people,
    populations,
    randomStream(work.seed, "group", work.name, "shrink"),
  );
  return {
    moments,
    convergence: moments.flatMap((draws) => STATISTICS.map((statistic) => convergence(draws[statistic], CHAINS))),
    divergences: sum(work.chains.map(({ divergences }) => divergences)),
    people: people.map((person, at) => ({ ...person, draws: work.people[at][0].length })),
  };
});

async function posteriorOf(work: GroupWork): Promise<PopulationPosterior> {
  return new PopulationPosterior(work.people, (await openStudy(work)).prior.free, work.hyperpriors);
}

/** Joins sets of draws, column by column. */
function joined(sets: Float64Array[][]): Float64Array[] {
  return sets[0].map((_, column) => Float64Array.from(sets.flatMap((set) => [...set[column]])));
}

import type { Trials } from "../../experiment/data-set.ts";
import type { Random } from "../../stats/random.ts";
import { clamp } from "../../stats/special.ts";
import type { Witness } from "./island.ts";
import { Pool } from "./pool.ts";
import { type Layout, type LearnerModel, runPopulation } from "./population.ts";
import { aroundDraws, fromPrior } from "./proposal.ts";
import type { SmcSettings } from "./settings.ts";

/** With fewer, their spread would say little about the error. */
const FEWEST_POPULATIONS = 8;
/** The first population starts from the prior, and so is the noisiest. */
const SAY_OF_FIRST = 0.3;
const DRAWS_FOR_PROPOSAL = 500;

/** Adds independent populations until the errors are within the tolerance, or the budget is spent. */
export function samplePosterior(
  model: LearnerModel,
  trials: Trials,
  { tolerance, max_learners }: SmcSettings,
  random: Random,
  witness?: Witness,
): Pool {
  const dimensions = model.prior.free.length;
  const layout = layoutFor(trials.shown.length, max_learners);
  const mostPopulations = max_learners / (layout.islands * layout.islandSize);
  const passage = { trials, guide: model.source.guide?.(trials), random };
  const pool = new Pool(dimensions);
  let proposal = fromPrior(dimensions);
  pool.add(runPopulation(model, proposal, layout, passage), SAY_OF_FIRST);
  while (pool.size < FEWEST_POPULATIONS || (pool.size + 1 <= mostPopulations && !pool.isWithin(tolerance))) {
    if (Number.isInteger(Math.log2(pool.size)) && pool.logEvidence() > -Infinity) {
      proposal = aroundDraws(pool.draws(DRAWS_FOR_PROPOSAL, random), pool.effectiveDraws(), random);
    }
    pool.add(runPopulation(model, proposal, layout, { ...passage, witness }), 1);
  }
  return pool;
}

/** The variance of an island's log evidence grows as trials / learners, so longer sessions get fewer, larger islands. */
function layoutFor(trials: number, budget: number): Layout {
  const wanted = clamp(2.5 * trials, 256, 4096);
  const population = Math.min(Math.max(2048, 2 * wanted), budget / FEWEST_POPULATIONS);
  const islands = 2 ** Math.max(0, Math.round(Math.log2(population / wanted)));
  return { islands, islandSize: Math.floor(population / islands) };
}

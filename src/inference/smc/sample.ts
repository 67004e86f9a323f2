import { times } from "../../common/lists.ts";
import type { Trials } from "../../experiment/data-set.ts";
import type { Random } from "../../stats/random.ts";
import type { Witness } from "./island.ts";
import { FEWEST_POPULATIONS, firstLayout, largerLayout, learnersIn } from "./layout.ts";
import { Pacing } from "./pacing.ts";
import { Pool } from "./pool.ts";
import { type LearnerModel, runPopulation } from "./population.ts";
import { DRAWS_FOR_PROPOSAL, Proposal } from "./proposal.ts";
import type { SmcSettings } from "./settings.ts";

/** The first population knows least where to look, and so is the noisiest. */
const SAY_OF_FIRST = 0.3;
/** Ever less often, as each further population changes it less. */
const PROPOSAL_RENEWED_AT = [1, 2, 3, 4, 6, 8, 12, 16, 32, 64];
const FEWEST_TO_JUDGE = 2;

interface Extras {
  witness?: Witness;
  /** Draws from a rough posterior, as in a `Fit`. They bear on how fast SMC converges, never on what it converges to. */
  guess?: Float64Array[];
}

/**
 * Adds independent populations until the errors are within the tolerance, or the budget is spent. Where each rests on
 * a few founders, lucky ones would decide the answer, so larger ones follow, with a say that soon outweighs theirs.
 */
export function samplePosterior(
  model: LearnerModel,
  trials: Trials,
  { tolerance, max_learners }: SmcSettings,
  random: Random,
  { witness, guess }: Extras = {},
): Pool {
  const { prior, source } = model;
  const learnerBytes = Math.max(...times(100, () => source.bytes?.(prior.draw(random), trials.stimuli) ?? 0));
  const pacing = new Pacing(trials.shown.length);
  // A stand-in's copy may hold other rules than a witness saw its original hold.
  const standIn = witness ? undefined : source.standIn?.(trials);
  const passage = { trials, guides: source.guides?.(trials), standIn, pacing, random, say: SAY_OF_FIRST };
  const pool = new Pool(prior.free.length);
  let layout = firstLayout(trials.shown.length, { budget: max_learners, learnerBytes });
  const proposal = new Proposal(prior.free.length);
  if (guess?.length) {
    const columns = guess.map((column, i) => column.map(prior.free[i].toNormal));
    proposal.moveTowards(columns, columns[0].length, random);
  }
  pool.add(runPopulation(model, proposal, layout, passage), SAY_OF_FIRST);

  let budget = max_learners - learnersIn(layout);
  let say = 1;
  let sinceGrowth = 0;
  while (budget >= learnersIn(layout) && (pool.size < FEWEST_POPULATIONS || !pool.isWithin(tolerance))) {
    if (PROPOSAL_RENEWED_AT.includes(pool.size) && pool.logEvidence() > -Infinity) {
      proposal.moveTowards(pool.draws(DRAWS_FOR_PROPOSAL, random), pool.effectiveDraws(), random);
    }
    const population = runPopulation(model, proposal, layout, { ...passage, witness, say });
    pool.add(population, say);
    budget -= learnersIn(layout);

    const larger =
      ++sinceGrowth >= FEWEST_TO_JUDGE && largerLayout(layout, pool.drawsInEach(sinceGrowth), { budget, learnerBytes });
    if (!larger) continue;
    say *= (learnersIn(larger) / learnersIn(layout)) ** 1.5;
    layout = larger;
    sinceGrowth = 0;
  }
  return pool;
}

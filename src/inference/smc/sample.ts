import { times } from "../../common/lists.ts";
import type { Trials } from "../../experiment/data-set.ts";
import { variance } from "../../stats/describe.ts";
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
const FEWEST_FOR_A_VARIANCE = 4;

interface Extras {
  witness?: Witness;
  /** Draws from a rough posterior, as in a `Fit`. They bear on how fast SMC converges, never on what it converges to. */
  guess?: Float64Array[];
}

/**
 * Adds independent populations until the errors are within the tolerance, or the budget is spent. Where they disagree
 * widely, a few lucky ones would decide the answer, so larger ones follow, with a say that soon outweighs theirs.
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
  const passage = { trials, guides: source.guides?.(trials), pacing, random, say: SAY_OF_FIRST };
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
  let logEvidences: number[] = [];
  while (budget >= learnersIn(layout) && (pool.size < FEWEST_POPULATIONS || !pool.isWithin(tolerance))) {
    if (PROPOSAL_RENEWED_AT.includes(pool.size) && pool.logEvidence() > -Infinity) {
      proposal.moveTowards(pool.draws(DRAWS_FOR_PROPOSAL, random), pool.effectiveDraws(), random);
    }
    const population = runPopulation(model, proposal, layout, { ...passage, witness, say });
    pool.add(population, say);
    budget -= learnersIn(layout);
    logEvidences.push(population.logEvidence[trials.shown.length - 1]);

    const larger =
      logEvidences.length >= FEWEST_FOR_A_VARIANCE &&
      largerLayout(layout, variance(logEvidences), { budget, learnerBytes });
    if (!larger) continue;
    say *= (learnersIn(larger) / learnersIn(layout)) ** 1.5;
    layout = larger;
    logEvidences = [];
  }
  return pool;
}

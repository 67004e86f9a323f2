import { InputError } from "../../common/errors.ts";
import { listOf, percent } from "../../common/words.ts";
import type { WorkContext } from "../../engine/job.ts";
import type { Participant } from "../../experiment/data-set.ts";
import { type FitInput, fitBatch } from "../../inference/fit.ts";
import type { Fit } from "../../inference/method.ts";
import type { Priors } from "../../models/model.ts";
import { openStudy } from "../../models/study.ts";
import { type Distribution, logDensityAt } from "../../stats/distributions.ts";
import { psis, type SmoothedWeights } from "../../stats/psis.ts";
import { randomStream } from "../../stats/random.ts";
import { systematicResample } from "../../stats/resample.ts";
import { RETRAIN } from "./reweightable.ts";

/** The prior of the free parameter at this index, before and after. Both are folded where the parameter is. */
interface Change {
  name: string;
  at: number;
  from: Distribution;
  to: Distribution;
}

/** Draws under the old priors, weighted for the new ones. */
interface Pool extends SmoothedWeights {
  fit: Fit;
}

/** A pool has this many draws for each one that is kept, and grows until its weights are reliable and none repeats. */
const SURPLUSES = [4, 16, 64];
const FEWEST_KEPT = 2000;
const LARGEST_POOL = 500_000;
/** Below this share of effective draws, the answer rests on the network's tail, where it is least right. */
const LEAST_EFFECTIVE = 0.02;

/** Fits under `input.priors`, on which the network was trained, and turns the draws into ones under `priors`. */
export async function fitReweighted(input: FitInput, priors: Priors, context: WorkContext): Promise<Fit[]> {
  const [trained, wanted] = await Promise.all([openStudy(input), openStudy({ ...input, priors })]);
  const changes = wanted.prior.free
    .map(({ name, distribution }, at) => ({ name, at, from: trained.prior.free[at].distribution, to: distribution }))
    .filter(({ name }) => priors[name] !== input.priors[name]);
  const count = input.inference.draws;

  async function poolFor(participant: Participant, [surplus, ...larger] = SURPLUSES): Promise<Pool> {
    const inference = { ...input.inference, draws: Math.min(surplus * Math.max(count, FEWEST_KEPT), LARGEST_POOL) };
    const [fit] = await fitBatch.run({ ...input, inference, participants: [participant] }, context);
    const pool = { fit, ...psis(logRatiosOf(fit, changes)) };
    const isEnough = isReliable(pool) && pool.logWeights.every((logWeight) => Math.exp(logWeight) * count <= 1);
    return isEnough || larger.length === 0 ? pool : poolFor(participant, larger);
  }

  const fits: Fit[] = [];
  for (const participant of input.participants) {
    const pool = await poolFor(participant);
    if (!isReliable(pool)) throw refusal(participant, pool, changes);
    const random = randomStream(input.seed, "reweight", participant.id);
    const chosen = systematicResample(pool.logWeights.map(Math.exp), count, random);
    const { method, flag, draws } = pool.fit;
    const kept = draws.map((column) => Float64Array.from(chosen, (draw) => column[draw]));
    fits.push({ method: `${method}, reweighted`, flag, draws: kept });
  }
  return fits;
}

function logRatiosOf({ draws }: Fit, changes: Change[]): Float64Array {
  return draws[0].map((_, draw) => {
    let logRatio = 0;
    for (const { at, from, to } of changes)
      logRatio += logDensityAt(to, draws[at][draw]) - logDensityAt(from, draws[at][draw]);
    // A draw that rounding put on the very end of a support has no density to divide by.
    return logRatio < Infinity ? logRatio : -Infinity;
  });
}

function isReliable(pool: Pool): boolean {
  return pool.reliable && effectiveShare(pool) >= LEAST_EFFECTIVE;
}

function effectiveShare({ effectiveDraws, logWeights }: Pool): number {
  return effectiveDraws / logWeights.length;
}

function refusal({ id }: Participant, pool: Pool, changes: Change[]): InputError {
  const keys = listOf(changes.map(({ name }) => `priors.${name}`));
  const shape = Number.isFinite(pool.paretoK) ? `, and Pareto k is ${pool.paretoK.toFixed(2)}` : "";
  return new InputError(
    `--set ${keys}: the weights are unreliable for participant ${id}, because the new prior favours values that the trained posterior hardly covers ` +
      `(${percent(effectiveShare(pool), 1)} of its draws count${shape}). ${RETRAIN}`,
  );
}

import { countOf } from "../../common/words.ts";
import { defineRoutine, type JobContext } from "../../engine/job.ts";
import type { Participant } from "../../experiment/data-set.ts";
import { type FitInput, fitBatch, methodSettings } from "../../inference/fit.ts";
import { methodNamed } from "../../inference/list.ts";
import { type Fit, flagged, type Gap } from "../../inference/method.ts";
import { openStudy, type Study } from "../../models/study.ts";
import { median, sum } from "../../stats/describe.ts";
import { thinned } from "../../stats/resample.ts";
import { FAR_OFF, gapBetween, isFarOff, widest } from "./gap.ts";
import type { AuditSettings } from "./settings.ts";

export interface Audit extends AuditSettings {
  /** The exact method with its settings, as `inference` holds them. */
  exact: FitInput["inference"];
}

/** The audit goes on for as long as at least this share of those audited are far off. */
const MANY = 1 / 3;
/** The errors that the exact method aims at, in posterior SDs: for a first look, and for a fit that may be reported. */
const GLANCE = 0.1;
const SECOND_LOOK = 0.08;
/** A second look's patience is this over the number of trials, which holds it to about a minute. */
const PATIENCE = 1800;
/** A first look that is rougher than this may agree with the network by chance. */
const CLEAR = 0.25;
/** Beyond this error, an exact fit is too rough either to report or to vouch for the network. */
const HOPELESS = 0.4;
/** Errors add in squares, so at this many from an exact fit the network is the worse one even if they are 1.7 times too low. */
const PLAINLY = 2;
const FEWEST_DRAWS = 1000;

/**
 * Holds the riskiest of a network's fits against exact ones, round by round. An audited fit gets its `gap`, and gives
 * way to the exact fit if it is far off.
 */
export async function audited(input: FitInput, fits: Fit[], audit: Audit, context: JobContext): Promise<Fit[]> {
  const waiting = riskiestFirst(await openStudy(input), input.participants, fits);
  const result = [...fits];
  let [done, farOff] = [0, 0];
  do {
    const round = waiting.splice(0, Math.min(audit.participants, audit.max_participants - done));
    if (round.length === 0) break;
    const inputs = round.map((person) => ({
      ...input,
      inference: audit.exact,
      trained: undefined,
      participants: [{ ...input.participants[person], guess: fits[person].draws }],
      network: fits[person],
    }));
    const outcomes = await context.map(auditOne, inputs, { total: round.length, unit: "audits" });
    for (const [at, person] of round.entries()) result[person] = outcomes[at];
    done += round.length;
    farOff += outcomes.filter(({ gap }) => gap && isFarOff(gap)).length;
  } while (farOff >= MANY * done);

  if (farOff === 0 || farOff < MANY * done) return result;
  const doubt = `not audited, and the network was far off for ${farOff} of ${countOf(done, "participant")} who were`;
  for (const person of waiting) result[person] = flagged(fits[person], doubt);
  return result;
}

/** A network errs most where its simulations were thinnest: on the most lifelike data, or else far out in the prior. */
function riskiestFirst({ model, prior }: Study, participants: Participant[], fits: Fit[]): number[] {
  const risks = fits.map(
    ({ draws }, person) =>
      model.lifelikeness?.(participants[person].data) ??
      sum(prior.free.map(({ toNormal }, at) => toNormal(median(draws[at].subarray(0, 50))) ** 2)),
  );
  return [...risks.keys()].sort((a, b) => risks[b] - risks[a]);
}

function patienceFor(experiment: Study["experiment"]): number {
  const [trials] = experiment.sequence().shape;
  return Math.max(1, PATIENCE / trials);
}

/** The fit to report after a second look. */
export function betterOf(network: Fit, exact: Fit, gap: Gap): Fit {
  // The evidence is left out because the other participants have none.
  const draws = exact.draws.map((column) => thinned(column, network.draws[0].length));
  const replacement = { method: exact.method, draws, flag: network.flag };
  if (!exact.flag) return replacement;
  const { error = Infinity } = exact;
  if (error <= HOPELESS && widest(gap) > Math.max(FAR_OFF, PLAINLY * error)) {
    return flagged(replacement, "only a rough exact fit, though better than the network's");
  }
  // An exact fit too rough to say which of the two is wrong is no reason to trust the network.
  if (widest(gap) > FAR_OFF) return flagged(network, "far from a rough exact fit");
  return error > HOPELESS ? flagged(network, "unconfirmed, because the exact fit did not settle") : network;
}

const auditOne = defineRoutine(import.meta.url, "audit", async (input: FitInput & { network: Fit }, context) => {
  const { inference, network } = input;
  const { prior, experiment } = await openStudy(input);
  const method = methodNamed(inference.method);
  const fitExactly = async (error: number, patience: number): Promise<Fit> => {
    const settings = methodSettings(inference);
    const draws = Math.max(inference.draws, FEWEST_DRAWS);
    const rough = { ...inference, draws, [method.name]: method.roughly?.(settings, error, patience) ?? settings };
    return (await fitBatch.run({ ...input, inference: rough }, context))[0];
  };

  const glance = await fitExactly(GLANCE, 1);
  const first = gapBetween(network, glance, prior.free);
  if (widest(first) <= FAR_OFF && first.error <= CLEAR) return { ...network, gap: first };

  const exact = method.roughly ? await fitExactly(SECOND_LOOK, patienceFor(experiment)) : glance;
  const gap = gapBetween(network, exact, prior.free);
  return { ...betterOf(network, exact, gap), gap };
});

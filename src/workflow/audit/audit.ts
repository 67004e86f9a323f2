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
const SECOND_LOOK = 0.05;
/** A second look halves the error, which leaves one beyond this too large to report. */
const HOPELESS = 0.5;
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

/** An exact fit too rough to say which of the two is wrong is no reason to trust the network. */
export function unconfirmed(network: Fit, gap: Gap): Fit {
  return widest(gap) > FAR_OFF ? flagged(network, "far from a rough exact fit") : network;
}

const auditOne = defineRoutine(import.meta.url, "audit", async (input: FitInput & { network: Fit }, context) => {
  const { inference, network } = input;
  const { free } = (await openStudy(input)).prior;
  const method = methodNamed(inference.method);
  const fitExactly = async (error: number): Promise<Fit> => {
    const settings = methodSettings(inference);
    const draws = Math.max(inference.draws, FEWEST_DRAWS);
    const rough = { ...inference, draws, [method.name]: method.roughly?.(settings, error) ?? settings };
    return (await fitBatch.run({ ...input, inference: rough }, context))[0];
  };

  const glance = await fitExactly(GLANCE);
  const first = gapBetween(network, glance, free);
  if (widest(first) <= FAR_OFF) return { ...network, gap: first };

  const exact = method.roughly && first.error < HOPELESS ? await fitExactly(SECOND_LOOK) : glance;
  const gap = gapBetween(network, exact, free);
  if (exact.flag) return { ...unconfirmed(network, gap), gap };
  // The evidence is left out because the other participants have none.
  const draws = exact.draws.map((column) => thinned(column, inference.draws));
  return { method: exact.method, draws, flag: network.flag, gap };
});

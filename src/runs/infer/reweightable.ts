import { InputError } from "../../common/errors.ts";
import { percent, significant } from "../../common/words.ts";
import type { JointPrior } from "../../models/prior.ts";
import { cdfAt, type Distribution } from "../../stats/distributions.ts";

export const RETRAIN =
  "To use this prior, retrain: rulepf run SPEC with the same --set. Or add --exact, which needs no network.";

/** A network has seen next to nothing beyond these levels of its prior, where the new one may not put much weight. */
const RARELY_SEEN = 1e-4;
const MOST_MASS_UNSEEN = 0.05;

/** Throws unless posteriors under `trained` can be reweighted to `wanted` at all. */
export function requireReweightable(trained: JointPrior, wanted: JointPrior): void {
  const refuse = (name: string, fault: string): never => {
    throw new InputError(`--set priors.${name}: ${fault} ${RETRAIN}`);
  };
  for (const [name, value] of Object.entries(wanted.fixed)) {
    if (!(name in trained.fixed))
      refuse(name, `the network estimates ${name}, and reweighting cannot fix it, since no draw is exactly ${value}.`);
  }
  for (const [name, value] of Object.entries(trained.fixed)) {
    if (wanted.fixed[name] !== value)
      refuse(name, `the network was trained with ${name} fixed at ${value}, and knows nothing of other values.`);
  }
  for (const [at, { name, distribution }] of wanted.free.entries()) {
    const old = trained.free[at].distribution;
    if (distribution.support[0] < old.support[0] || distribution.support[1] > old.support[1])
      refuse(
        name,
        `the new prior (${span(distribution)}) reaches outside the one that the network was trained on (${span(old)}).`,
      );
    const unseen =
      cdfAt(distribution, old.quantile(RARELY_SEEN)) + 1 - cdfAt(distribution, old.quantile(1 - RARELY_SEEN));
    if (unseen > MOST_MASS_UNSEEN)
      refuse(name, `${percent(unseen)} of the new prior reaches outside the values that the network met in training.`);
  }
}

function span({ support }: Distribution): string {
  return support.map((end) => (Number.isFinite(end) ? significant(end) : end > 0 ? "∞" : "−∞")).join(" to ");
}

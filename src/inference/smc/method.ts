import { significant } from "../../common/words.ts";
import { ABSENT, type Trials } from "../../experiment/data-set.ts";
import type { Fit, Method, Request } from "../method.ts";
import { type LearnerModel, learnerModel } from "./population.ts";
import { samplePosterior } from "./sample.ts";
import { roughSettings, SMC_SETTINGS, type SmcSettings } from "./settings.ts";

/** Errors beyond these, and beyond the tolerance asked for, earn a flag: in posterior SDs, and in the log evidence. */
const UNSETTLED = { posterior: 0.2, evidence: 0.4 };

export const smc: Method<SmcSettings> = {
  name: "smc",
  settings: SMC_SETTINGS,
  exact: true,
  batchSize: 1,
  unavailable: ({ model }) =>
    model.learner ? undefined : "needs a trial-by-trial learner, which this model does not give",
  roughly: roughSettings,
  createFitter:
    ({ study, settings }) =>
    (batch, draws) =>
      batch.map((request) => fitBySmc(learnerModel(study), request, settings, draws)),
};

function fitBySmc(model: LearnerModel, { data, random, guess }: Request, settings: SmcSettings, draws: number): Fit {
  const trials = data as Trials;
  const { free } = model.prior;
  const pool = samplePosterior(model, trials, settings, random, { guess });
  const log = pool.logEvidence();
  if (log === -Infinity) {
    return {
      method: "smc",
      draws: model.prior.drawColumns(draws, random),
      flag: "no simulated learner could give these responses, so this is only the prior",
      evidence: { log, se: Number.NaN },
    };
  }

  const errors = pool.errors();
  const isSettled = (kind: keyof typeof errors): boolean =>
    errors[kind] <= Math.max(UNSETTLED[kind], settings.tolerance);
  const error = isSettled("posterior")
    ? `${significant(errors.evidence, 2)} in the log evidence`
    : `${significant(errors.posterior, 2)} SD`;
  let before = 0;
  const stepwise = Float64Array.from(trials.response, (response, trial) => {
    if (response === ABSENT) return 0;
    const step = pool.logEvidence(trial) - before;
    before += step;
    return step;
  });
  return {
    method: "smc",
    draws: pool.draws(draws, random).map((column, i) => column.map(free[i].fromNormal)),
    flag:
      isSettled("posterior") && isSettled("evidence")
        ? undefined
        : `SMC did not settle (Monte Carlo error ${error}); raise inference.smc.max_learners`,
    evidence: { log: before, se: errors.evidence },
    stepwise,
    error: errors.posterior,
  };
}

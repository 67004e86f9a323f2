import { isAbsolute } from "node:path";
import { listOf } from "../../common/words.ts";
import { cite } from "./references.ts";

/** By `model.type`. Any other is a model of the user's own. */
export const MODEL_PHRASES: Record<string, string> = {
  rule_filter: `a rule filter ${cite("Fusaroli, n.d.")}: a learner who holds several rules, answers by their weighted vote, reweights them by the feedback, and now and then replaces one`,
  rule_mixture: `a rule mixture ${cite("Fusaroli, n.d.")}: a person who does not learn, and answers by one of a fixed list of equally likely rules`,
  mpt: `a multinomial processing tree ${cite("Batchelder & Riefer, 1999")}`,
};

export const METHOD_PHRASES: Record<string, string> = {
  npe: `neural posterior estimation ${cite("Papamakarios & Murray, 2016")}`,
  smc: `sequential Monte Carlo ${cite("Del Moral et al., 2006")}`,
  nuts: `the No-U-Turn sampler ${cite("Hoffman & Gelman, 2014")}`,
  quadrature: "numerical integration on a grid",
};

/** A check that is not here goes by its title. */
export const CHECK_PHRASES: Record<string, string> = {
  prior_predictive: `prior predictive simulation ${cite("Schad et al., 2021")}`,
  loss: "the network's loss on held-out simulations",
  sbc: `simulation-based calibration ${cite("Talts et al., 2018")}, with simultaneous bands for the ranks ${cite("Säilynoja et al., 2022")}`,
  coverage: `the coverage of central intervals, and the joint test TARP ${cite("Lemos et al., 2023")}`,
  recovery: "parameter recovery",
  contraction: `posterior contraction and z-scores ${cite("Schad et al., 2021")}`,
  prior_posterior: "a comparison of posteriors with the prior",
  posterior_predictive: `posterior predictive simulation ${cite("Schad et al., 2021")}`,
  misspecification: "a test of whether each data set resembles the model's simulations",
  exact_gap: "a comparison of the network's answers with those of an exact method",
  prior_sensitivity: `sensitivity to the prior and the likelihood, by power scaling ${cite("Kallioinen et al., 2024")}`,
  mcmc: `divergences, rank-normalised R-hat and effective sample sizes ${cite("Vehtari et al., 2021")}`,
  loo: `leave-one-out cross-validation by Pareto-smoothed importance sampling ${cite("Vehtari et al., 2017")}`,
  loo_pit: "the uniformity of leave-one-out probability integral transforms",
  lfo: "the accuracy of one-step-ahead predictions",
  held_rules: "the posterior of the rule held on each trial",
  posterior_sbc: "simulation-based calibration conditional on the observed data",
  calibration: "the calibration of model probabilities on simulated data",
  confusion: "model recovery on simulated data",
  group: `the convergence of the group model ${cite("Vehtari et al., 2021")}`,
  power: "a power analysis over simulated studies",
};

const LONGEST_VALUE = 400;

/** "`blocks: 8` and `stimuli: kruschke`". Tables, files and source code are left to spec.yaml. */
export function inWords(settings: Record<string, unknown>): string {
  // Sorted, since the order in which a user wrote the keys must change nothing.
  const stated = [...new Set(["type", ...Object.keys(settings).sort()])].flatMap((key) => {
    const value = settings[key];
    const items = [value].flat();
    const text = Array.isArray(value) ? `[${value.join(", ")}]` : String(value);
    const isPlain = items.length > 0 && items.every((item) => item !== undefined && typeof item !== "object");
    return isPlain && text.length <= LONGEST_VALUE && !/[\n`]/.test(text) && !isAbsolute(text)
      ? `\`${key}: ${text}\``
      : [];
  });
  return listOf(stated);
}

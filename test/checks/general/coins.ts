import { times } from "../../../src/common/lists.ts";
import { JointPrior } from "../../../src/models/prior.ts";
import { mean, sd } from "../../../src/stats/describe.ts";
import { randomStream } from "../../../src/stats/random.ts";
import { logistic, logit } from "../../../src/stats/special.ts";

/** Ways to spoil a posterior, as functions of a draw's logit and the posterior's mean and SD on that scale. */
const FAULTS = {
  none: (x) => x,
  narrow: (x, centre) => centre + 0.5 * (x - centre),
  wide: (x, centre) => centre + 2.5 * (x - centre),
  shifted: (x, _, spread) => x + 2 * spread,
  prior: (_x, _centre, _spread, random) => logit(random.uniform()),
  mirrored: (x) => -x,
};

/** A model with a known posterior: each parameter is a coin's bias, uniform a priori, and is tossed `tosses` times. */
export function coins(tosses = { a: 30, b: 30 }, priors = {}) {
  const names = Object.keys(tosses);
  const parameters = names.map((name) => ({
    name,
    meaning: "bias",
    range: [0, 1],
    scale: "logit",
    prior: "uniform(0, 1)",
    demo: 0.3,
  }));
  const simulate = (values, _, random) => {
    const heads = (name) => times(tosses[name], () => random.bernoulli(values[name])).filter(Boolean).length;
    return { kind: "counts", counts: Object.fromEntries(names.map((name) => [name, heads(name)])) };
  };
  const profile = {
    measure: "Rate",
    labels: names,
    of: ({ counts }) => names.map((name) => counts[name] / tosses[name]),
  };
  const study = {
    model: { parameters, simulate },
    experiment: { profile, designOf: () => ({}) },
    prior: new JointPrior(parameters, priors),
  };

  const people = (count, seed = 1) => {
    const random = randomStream(seed, "people");
    return times(count, (index) => {
      const truth = study.prior.draw(random);
      return { id: String(index + 1), truth, data: simulate(truth, {}, random) };
    });
  };

  const fit = (participants, fault = "none", draws = 100) => {
    const random = randomStream(participants[0].truth.a, "fit");
    const posterior = (heads, tails) => {
      const logits = Float64Array.from({ length: draws }, () =>
        Math.log(random.gamma(1 + heads) / random.gamma(1 + tails)),
      );
      const [centre, spread] = [mean(logits), sd(logits)];
      return logits.map((x) => logistic(FAULTS[fault](x, centre, spread, random)));
    };
    return participants.map(({ data: { counts } }) => ({
      method: "exact",
      draws: names.map((name) => posterior(counts[name], tosses[name] - counts[name])),
    }));
  };
  return { study, people, fit };
}

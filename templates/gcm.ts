// The Generalized Context Model (Nosofsky, 1986), as a model of your own would be written. Copy this file and edit it.
// A learner remembers every labelled stimulus, and chooses the category whose members are more like the present one.
import { featuresOf, type Learner, type ModelModule, type Stimuli, type Values } from "rulepf";

export default {
  // A spec's `priors:` can replace any of these priors. A number fixes a parameter.
  parameters: [
    { name: "c", meaning: "sensitivity to distance", range: [0, Infinity], prior: "log_normal(0.5, 0.75)" },
    { name: "w", meaning: "attention to the first feature", range: [0, 1], prior: "beta(2, 2)" },
    { name: "gamma", meaning: "response determinism", range: [0, Infinity], prior: 1 },
    { name: "lapse", meaning: "rate of guessing", range: [0, 1], prior: "beta(1, 9)" },
  ],
  learner: {
    // A third argument, `random`, is the source of any chance in learning: random.uniform(), random.normal(), ...
    start: (values, stimuli) => exemplarLearner(values, similarities(values, stimuli)),
  },
} satisfies ModelModule;

/** `memory[k][s]` is the summed similarity of stimulus s to all that was labelled k so far. */
function exemplarLearner(values: Values, similarity: number[][], memory = emptyMemory(similarity.length)): Learner {
  const { gamma, lapse } = values;
  return {
    // The probability of response 1.
    predict(stimulus) {
      const [zero, one] = [memory[0][stimulus], memory[1][stimulus]];
      const choice = zero === one ? 0.5 : 1 / (1 + (zero / one) ** gamma);
      return lapse / 2 + (1 - lapse) * choice;
    },
    learn(stimulus, feedback) {
      for (let other = 0; other < similarity.length; other++) memory[feedback][other] += similarity[stimulus][other];
    },
    // Exact inference (SMC) needs an independent learner in the same state.
    copy: () => exemplarLearner(values, similarity, [[...memory[0]], [...memory[1]]]),
  };
}

function emptyMemory(count: number): number[][] {
  return [new Array(count).fill(0), new Array(count).fill(0)];
}

/** exp(−c · city-block distance) between every two stimuli. The features after the first share what attention is left. */
function similarities({ c, w }: Values, stimuli: Stimuli): number[][] {
  const others = stimuli.features.length - 1;
  const attention = stimuli.features.map((_, feature) => (feature > 0 ? (1 - w) / others : others > 0 ? w : 1));
  const rows = Array.from({ length: stimuli.count }, (_, stimulus) => featuresOf(stimuli, stimulus));
  return rows.map((a) =>
    rows.map((b) => Math.exp(-c * attention.reduce((total, weight, f) => total + weight * Math.abs(a[f] - b[f]), 0))),
  );
}

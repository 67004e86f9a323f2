import { createStimuli } from "../../src/experiment/categorization/stimuli.ts";
import { createFilterModel } from "../../src/models/rule-filter/model.ts";

export const KRUSCHKE = createStimuli(
  ["height", "position"],
  [1, 1, 2, 2, 3, 3, 4, 4].map((height, i) => [height, [2, 3, 1, 4, 1, 4, 2, 3][i]]),
);
export const KRUSCHKE_CATEGORIES = [0, 0, 1, 0, 1, 0, 1, 1];

export const SETTINGS = { max_dims: 2, nested_prob: 0.25, resample_threshold: 0.5, sigma: 0.5, top_frac: 0.25 };

export function filterModel(settings = {}) {
  return createFilterModel({ ...SETTINGS, mutation: "prior", mirror: "fold", ...settings });
}

export function kruschkeDesign(blocks, random) {
  const shown = Array.from({ length: blocks }, () => random.shuffle([0, 1, 2, 3, 4, 5, 6, 7])).flat();
  return { stimuli: KRUSCHKE, shown, category: shown.map((stimulus) => KRUSCHKE_CATEGORIES[stimulus]) };
}

/** Every combination of `count` binary features. */
export function binaryStimuli(count) {
  const features = Array.from({ length: count }, (_, f) => `f${f + 1}`);
  const rows = Array.from({ length: 2 ** count }, (_, s) => features.map((_, f) => (s >> f) & 1));
  return createStimuli(features, rows);
}

/** No two alike, and uniform from −1 to 1 on every feature. */
export function continuousStimuli(featureCount, count, random) {
  const features = Array.from({ length: featureCount }, (_, f) => `f${f + 1}`);
  const rows = Array.from({ length: count }, () => features.map(() => 2 * random.uniform() - 1));
  return createStimuli(features, rows);
}

/** Each stimulus once. Category 1 is where the first and last features sum to more than 0. */
export function continuousDesign(featureCount, trials, random) {
  const stimuli = continuousStimuli(featureCount, trials, random);
  const shown = Array.from({ length: trials }, (_, trial) => trial);
  const category = shown.map(
    (s) => +(stimuli.values[s * featureCount] + stimuli.values[(s + 1) * featureCount - 1] > 0),
  );
  return { stimuli, shown, category };
}

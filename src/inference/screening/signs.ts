import { ABSENT, type DataSet, type Trials } from "../../experiment/data-set.ts";
import type { Profile } from "../../experiment/experiment.ts";

/** One way in which a data set can be unlike a model's simulations: the higher the score, the more so. */
export interface Sign {
  /** In a few plain words, such as "alternating responses". */
  what: string;
  score: number;
}

/** The same signs, in the same order, for every data set of an experiment. */
export function signsOf(data: DataSet, profile: Profile): Sign[] {
  if (data.kind === "trials") return trialSigns(data);
  return profile.of(data).flatMap((rate, at) => {
    const name = `${profile.labels?.[at]} ${profile.measure.toLowerCase()}`;
    return bothWays(rate || 0, `a high ${name}`, `a low ${name}`);
  });
}

/** Accuracy is what a network's summaries see best. The habits of the hand are what they may not see at all. */
function trialSigns({ response, feedback }: Trials): Sign[] {
  const middle = response.length >> 1;
  const ones = response.map(() => 1);
  return [
    ...bothWays(agreement(response, feedback), "very high accuracy", "very low accuracy"),
    { what: "very low accuracy in the second half", score: -agreement(response.slice(middle), feedback.slice(middle)) },
    ...bothWays(agreement(response, response, 1), "repeated responses", "alternating responses"),
    ...bothWays(agreement(response, response, 2), "responses that return every second trial", "responses in pairs"),
    ...bothWays(agreement(response, ones), "a bias towards response 1", "a bias towards response 0"),
    ...bothWays(agreement(response, feedback, 1), "copying the last feedback", "opposing the last feedback"),
  ];
}

/** How much more often than by chance a response equals the other list's entry `lag` trials earlier, as a z-score. */
function agreement(response: number[], other: number[], lag = 0): number {
  let pairs = 0;
  let equal = 0;
  for (let trial = lag; trial < response.length; trial++) {
    if (response[trial] === ABSENT || other[trial - lag] === ABSENT) continue;
    pairs++;
    equal += +(response[trial] === other[trial - lag]);
  }
  return (2 * equal - pairs) / Math.sqrt(pairs || 1);
}

function bothWays(score: number, high: string, low: string): Sign[] {
  return [
    { what: high, score },
    { what: low, score: -score },
  ];
}

import { ABSENT, type Trials } from "../../../../experiment/data-set.ts";
import type { Encoding } from "../../../../experiment/experiment.ts";
import type { Segments } from "./segments.ts";

export const TALLY_COUNT = 6;

/**
 * By segment: the share of trials answered, and sums of products of three signs: whether the response was correct,
 * whether the one before was, and whether it repeats the last response to the same stimulus.
 */
export function tallier({ ofTrial, scales }: Segments): Encoding<Trials>["encode"] {
  let lastAnswers = new Int8Array(0);
  return ({ stimuli, shown, response, feedback }, into, offset) => {
    if (lastAnswers.length < stimuli.count) lastAnswers = new Int8Array(stimuli.count);
    lastAnswers.fill(0);
    let wasCorrect = 0;
    for (let trial = 0; trial < shown.length; trial++) {
      if (response[trial] === ABSENT) continue;
      const answer = 2 * response[trial] - 1;
      const correct = feedback[trial] === ABSENT ? 0 : answer * (2 * feedback[trial] - 1);
      const repeats = answer * lastAnswers[shown[trial]];
      const scale = scales[ofTrial[trial]];
      const weight = 0.6 * scale;
      const at = offset + ofTrial[trial] * TALLY_COUNT;
      into[at] += scale * scale;
      into[at + 1] += weight * correct;
      into[at + 2] += weight * repeats;
      into[at + 3] += weight * correct * wasCorrect;
      into[at + 4] += weight * repeats * wasCorrect;
      into[at + 5] += weight * repeats * correct;
      lastAnswers[shown[trial]] = answer;
      wasCorrect = correct;
    }
  };
}

import { ABSENT, type Stimuli, type Trials } from "../data-set.ts";
import type { Encoding } from "../experiment.ts";
import type { Designs } from "./designs/designs.ts";

const SEGMENTS = 8;
const PER_SEGMENT = 7;
/** Above this many, stimuli are too seldom repeated to deserve inputs of their own. */
const MOST_TALLIED = 64;

/**
 * Sums over trials, so that their number is the same for any length. By eighth of the longest session: how many
 * responses there were, their side, and whether they matched the feedback and what came before. By feature: how it
 * went with responses and feedback. By stimulus, where there are few: responses, their side and their accuracy.
 */
export function trialSums({ longest, stimulusSets }: Designs): Encoding<Trials> {
  const width = stimulusSets[0].features.length;
  const tallied = stimulusSets.length === 1 && stimulusSets[0].count <= MOST_TALLIED ? stimulusSets[0].count : 0;
  const scale = featureScaler(stimulusSets);
  const byFeature = SEGMENTS * PER_SEGMENT;
  const byStimulus = byFeature + 2 * width;
  const [segmentWeight, stimulusWeight] = [Math.min(1, SEGMENTS / longest), tallied / longest];
  return {
    shape: [byStimulus + 3 * tallied],
    encode({ stimuli, shown, feedback, response }, into, offset) {
      const lastAnswer = new Array<number>(stimuli.count).fill(0);
      let [previousAnswer, previousLabel] = [0, 0];
      for (let trial = 0; trial < shown.length; trial++) {
        const stimulus = shown[trial];
        const answer = signed(response[trial]);
        const label = signed(feedback[trial]);
        const segment = offset + PER_SEGMENT * Math.min(SEGMENTS - 1, Math.floor((SEGMENTS * trial) / longest));
        const weighted = segmentWeight * answer;
        into[segment] += weighted * answer;
        into[segment + 1] += weighted;
        into[segment + 2] += weighted * label;
        into[segment + 3] += weighted * lastAnswer[stimulus];
        into[segment + 4] += weighted * previousAnswer;
        into[segment + 5] += weighted * previousLabel;
        into[segment + 6] += segmentWeight * label * label;
        for (let feature = 0; feature < width; feature++) {
          const value = scale(stimuli, stimulus, feature) / longest;
          into[offset + byFeature + 2 * feature] += value * answer;
          into[offset + byFeature + 2 * feature + 1] += value * label;
        }
        if (stimulus < tallied) {
          const tally = offset + byStimulus + 3 * stimulus;
          into[tally] += stimulusWeight * answer * answer;
          into[tally + 1] += stimulusWeight * answer;
          into[tally + 2] += stimulusWeight * answer * label;
        }
        if (answer !== 0) lastAnswer[stimulus] = answer;
        previousAnswer = answer;
        previousLabel = label;
      }
    },
  };
}

const TRIAL_CHANNELS = 5;

/** A row for each trial: 1, its position, the feedback, the response, whether they match, and the features. */
export function trialRows({ longest, stimulusSets }: Designs): Encoding<Trials> {
  const width = stimulusSets[0].features.length;
  const channels = TRIAL_CHANNELS + width;
  const scale = featureScaler(stimulusSets);
  return {
    shape: [longest, channels],
    encode({ stimuli, shown, feedback, response }, into, offset) {
      if (shown.length > longest) throw new Error(`This network reads at most ${longest} trials, not ${shown.length}.`);
      for (let trial = 0, row = offset; trial < shown.length; trial++, row += channels) {
        into[row] = 1;
        into[row + 1] = (2 * trial + 1) / longest - 1;
        into[row + 2] = signed(feedback[trial]);
        into[row + 3] = signed(response[trial]);
        into[row + 4] = into[row + 2] * into[row + 3];
        for (let feature = 0; feature < width; feature++) {
          into[row + TRIAL_CHANNELS + feature] = scale(stimuli, shown[trial], feature);
        }
      }
    },
  };
}

function signed(label: number): number {
  return label === ABSENT ? 0 : 2 * label - 1;
}

/** Maps each feature's range over all the stimuli to [−1, 1], and a constant feature to 0. */
function featureScaler(stimulusSets: Stimuli[]): (stimuli: Stimuli, stimulus: number, feature: number) => number {
  const width = stimulusSets[0].features.length;
  const lowest = new Float64Array(width).fill(Infinity);
  const highest = new Float64Array(width).fill(-Infinity);
  for (const { values } of stimulusSets) {
    values.forEach((value, at) => {
      lowest[at % width] = Math.min(lowest[at % width], value);
      highest[at % width] = Math.max(highest[at % width], value);
    });
  }
  const middle = lowest.map((low, feature) => (low + highest[feature]) / 2);
  const factor = lowest.map((low, feature) => (highest[feature] > low ? 2 / (highest[feature] - low) : 0));
  return ({ values }, stimulus, feature) => (values[stimulus * width + feature] - middle[feature]) * factor[feature];
}

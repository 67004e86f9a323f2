import type { Stimuli, Trials } from "../../../../experiment/data-set.ts";
import type { Encoding } from "../../../../experiment/experiment.ts";
import { clamp } from "../../../../stats/special.ts";
import type { GrammarSettings } from "../../grammar.ts";
import type { Anchor } from "../kernel.ts";
import { MOST_PATTERNS, GROUP as OBSERVER_COUNT, Observers, PARTS, type SoftPatterns } from "../observers.ts";
import { standingsOf } from "../standings.ts";
import { likelyPatterns } from "./likely-patterns.ts";
import { type Segments, segmentsOf } from "./segments.ts";
import { TALLY_COUNT, tallier } from "./tallies.ts";

/** Spread over the parameters' useful ranges, so that no two agree on more than capacity. */
// biome-ignore format: a row for each capacity
const ANCHORS: Anchor[] = [
  [0.03, 1, 0.02], [0.08, 1, 0.25], [0.18, 1, 0.01], [0.32, 1, 0.05],
  [0.02, 3, 0.1], [0.1, 3, 0.015], [0.22, 3, 0.12], [0.38, 4, 0.01],
  [0.03, 10, 0.01], [0.08, 8, 0.3], [0.12, 12, 0.06], [0.26, 12, 0.012],
  [0.02, 50, 0.08], [0.1, 60, 0.01], [0.2, 60, 0.2], [0.34, 60, 0.03],
];

/**
 * Inputs that also show where responses depart from the model: an approximate log likelihood at each anchor, overall
 * and by segment of the session, and tallies of streaks and repeats. Stored networks depend on every number here.
 */
export function broadFeatures(settings: GrammarSettings, longest: number): Encoding<Trials> {
  const segments = segmentsOf(longest);
  const patternsOf = (stimuli: Stimuli): SoftPatterns => trackedPatterns(stimuli, settings, longest);
  const observers = new Observers({ anchors: ANCHORS, segmentOfTrial: segments.ofTrial, patternsOf });
  const tally = tallier(segments);
  const standings = standingsOf(OBSERVER_COUNT);
  const tallies = standings.size + segments.count * (OBSERVER_COUNT + 1);
  return {
    shape: [tallies + segments.count * TALLY_COUNT],
    encode(data, into, offset) {
      const scores = observers.score(data);
      standings.write(scores, into, offset);
      writeBySegment(scores, segments, into, offset + standings.size);
      tally(data, into, offset + tallies);
    },
  };
}

const COVERED_MASS = 0.98;
/** Trials × patterns, which is what a data set costs to encode. */
const WORK = 25_000;
const FEWEST_PATTERNS = 48;

function trackedPatterns(stimuli: Stimuli, settings: GrammarSettings, longest: number): SoftPatterns {
  const affordable = clamp(Math.round(WORK / longest), FEWEST_PATTERNS, MOST_PATTERNS);
  const { count, probabilities, answers } = likelyPatterns(stimuli, settings, affordable, COVERED_MASS);
  return { count, probabilities, parts: answers.map((answer) => answer * PARTS) };
}

/** Each observer against their mean, and that mean. */
function writeBySegment(scores: Float32Array, { count, scales }: Segments, into: Float32Array, offset: number): void {
  for (let segment = 0, at = offset; segment < count; segment++) {
    const row = segment * OBSERVER_COUNT;
    let mean = 0;
    for (let k = 0; k < OBSERVER_COUNT; k++) mean += scores[row + k] / OBSERVER_COUNT;
    for (let k = 0; k < OBSERVER_COUNT; k++) into[at++] = 2.5 * scales[segment] * (scores[row + k] - mean);
    into[at++] = 2 * scales[segment] * mean;
  }
}

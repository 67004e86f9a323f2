import type { Stimuli, Trials } from "../../../experiment/data-set.ts";
import type { Encoding } from "../../../experiment/experiment.ts";
import { clamp } from "../../../stats/special.ts";
import type { GrammarSettings } from "../grammar.ts";
import { type LikelyPatterns, likelyPatterns } from "../likely-patterns.ts";
import { type Anchor, MOST_PATTERNS, OBSERVER_COUNT, Observers } from "./observers.ts";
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
 * The default network's inputs: an approximate log likelihood at each anchor, overall and by segment of the session,
 * and tallies of what the approximation may miss. The network is left to interpolate and to correct.
 * Stored networks depend on every number here.
 */
export function filterFeatures(settings: GrammarSettings, longest: number): Encoding<Trials> {
  const segments = segmentsOf(longest);
  const patternsOf = (stimuli: Stimuli): LikelyPatterns => trackedPatterns(stimuli, settings, longest);
  const observers = new Observers({ anchors: ANCHORS, segments, patternsOf });
  const tally = tallier(segments);
  const bySegment = 2 * OBSERVER_COUNT + 1;
  const tallies = bySegment + segments.count * (OBSERVER_COUNT + 1);
  return {
    shape: [tallies + segments.count * TALLY_COUNT],
    encode(data, into, offset) {
      const scores = observers.score(data);
      writeOverall(scores, into, offset);
      writeBySegment(scores, segments, into, offset + bySegment);
      tally(data, into, offset + tallies);
    },
  };
}

const COVERED_MASS = 0.98;
/** Trials × patterns, which is what a data set costs to encode. */
const WORK = 25_000;
const FEWEST_PATTERNS = 48;

function trackedPatterns(stimuli: Stimuli, settings: GrammarSettings, longest: number): LikelyPatterns {
  const affordable = likelyPatterns(
    stimuli,
    settings,
    clamp(Math.round(WORK / longest), FEWEST_PATTERNS, MOST_PATTERNS),
  );
  let [count, mass] = [0, 0];
  while (count < affordable.count && mass < COVERED_MASS) mass += affordable.probabilities[count++];
  return likelyPatterns(stimuli, settings, count);
}

const totals = new Float64Array(OBSERVER_COUNT);

/** Each observer against the pooled evidence, twice: on a scale that tells poor ones apart, and as a soft weight. */
function writeOverall(scores: Float32Array, into: Float32Array, offset: number): void {
  totals.fill(0);
  for (let i = 0; i < scores.length; i++) totals[i % OBSERVER_COUNT] += scores[i];
  let [best, mass] = [-Infinity, 0];
  for (let k = 0; k < OBSERVER_COUNT; k++) best = Math.max(best, totals[k]);
  for (let k = 0; k < OBSERVER_COUNT; k++) mass += rootWeight(best - totals[k]) ** 2;
  const pooled = best + Math.log(mass);
  for (let k = 0; k < OBSERVER_COUNT; k++) {
    into[offset + k] = 0.7 * squashed(totals[k] - pooled + LOG_COUNT) + 0.7;
    into[offset + OBSERVER_COUNT + k] = 3 * rootWeight(pooled - totals[k]) - 1;
  }
  into[offset + 2 * OBSERVER_COUNT] = 0.6 * squashed(pooled - LOG_COUNT) - 0.5;
}

const LOG_COUNT = Math.log(OBSERVER_COUNT);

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

/** Like exp(−gap / 2) for small gaps, but cheaper and with a longer tail. */
function rootWeight(gap: number): number {
  const root = 4 / (4 + gap);
  return root * root;
}

/** Linear near 0 and a square root beyond, so that long sessions stay in range. */
function squashed(x: number): number {
  return x / Math.sqrt(1 + Math.abs(x));
}

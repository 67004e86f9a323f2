import { times } from "../../../../common/lists.ts";

/** Stretches of a session, over which evidence is summed. */
export interface Segments {
  count: number;
  /** Each trial's segment. Both count from 0. */
  ofTrial: number[];
  /** 1 / √(its number of trials), which brings a segment's sums to order 1. */
  scales: number[];
}

const MOST_SEGMENTS = 5;
const FIRST_LENGTH = 8;

/** They grow geometrically, because learners differ most early on. */
export function segmentsOf(longest: number): Segments {
  const growth = Math.max(1.5, (longest / FIRST_LENGTH) ** (1 / (MOST_SEGMENTS - 1)));
  const ends = times(MOST_SEGMENTS, (segment) => Math.round(FIRST_LENGTH * growth ** segment));
  const ofTrial = times(longest, (trial) => ends.findIndex((end) => trial < end));
  const count = ofTrial[longest - 1] + 1;
  const scales = times(count, (segment) => (ofTrial.lastIndexOf(segment) - ofTrial.indexOf(segment) + 1) ** -0.5);
  return { count, ofTrial, scales };
}

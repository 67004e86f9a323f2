import { times } from "../common/lists.ts";
import { mean, quantiles, sorted, variance } from "./describe.ts";
import { countBelow } from "./ranks.ts";

/** A curve over trials, or a few rates. Profiles may differ in length, and hold NaN where nothing was measured. */
type Profile = ArrayLike<number>;

const BAND_LEVELS = [0.05, 0.25, 0.5, 0.75, 0.95];

/** At each position, the `BAND_LEVELS` quantiles of the profiles that have a value there. */
export function predictiveBands(profiles: Profile[]): number[][] {
  return columnsOf(profiles).map((column) =>
    column.length > 0 ? quantiles(column, BAND_LEVELS) : BAND_LEVELS.map(() => NaN),
  );
}

export function meanProfile(profiles: Profile[]): number[] {
  return columnsOf(profiles).map(mean);
}

/** Keeps a position at which all profiles agree from outweighing the rest. */
const LEAST_VARIANCE = 1e-4;

/**
 * Gives a profile's p-value: the share of `reference` that lies at least as far from its centre, in mean squared SDs.
 * For the p-value to be exact, make the profile one of `reference`.
 */
export function misfitTest(reference: Profile[]): (profile: Profile) => number {
  const columns = columnsOf(reference);
  const centres = columns.map(mean);
  const variances = columns.map((column) => Math.max(variance(column), LEAST_VARIANCE));
  const distance = (profile: Profile): number => {
    let [total, count] = [0, 0];
    for (let at = 0; at < profile.length; at++) {
      const squared = (profile[at] - centres[at]) ** 2 / variances[at];
      if (Number.isNaN(squared)) continue;
      total += squared;
      count++;
    }
    return total / Math.max(count, 1);
  };
  const distances = sorted(reference.map(distance));
  return (profile) => Math.max(1, distances.length - countBelow(distances, distance(profile))) / distances.length;
}

function columnsOf(profiles: Profile[]): number[][] {
  const columns = times(
    profiles.reduce((longest, { length }) => Math.max(longest, length), 0),
    (): number[] => [],
  );
  for (const profile of profiles) {
    for (let at = 0; at < profile.length; at++) if (!Number.isNaN(profile[at])) columns[at].push(profile[at]);
  }
  return columns;
}

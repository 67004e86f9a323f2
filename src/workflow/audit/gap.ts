import { times } from "../../common/lists.ts";
import type { Fit, Gap } from "../../inference/method.ts";
import type { FreeParameter } from "../../models/prior.ts";
import { mean, quantiles, sd } from "../../stats/describe.ts";

/** In exact posterior SDs. At this distance a 90% interval holds about 84% of the exact posterior. */
export const FAR_OFF = 0.6;

/** 2.5%, 7.5%, … 97.5%. */
const LEVELS = times(20, (level) => (level + 0.5) / 20);

/** For each parameter, the mean distance between the two fits' quantiles on the unconstrained scale. */
export function gapBetween(network: Fit, exact: Fit, free: FreeParameter[]): Gap {
  const parameters = free.map(({ unconstrain }, at) => {
    const [ours, theirs] = [network, exact].map(({ draws }) => draws[at].map(unconstrain));
    const wanted = quantiles(theirs, LEVELS);
    const distance = mean(quantiles(ours, LEVELS).map((value, level) => Math.abs(value - wanted[level]))) / sd(theirs);
    const [networkInterval, exactInterval] = [network, exact].map(({ draws }) =>
      quantiles(draws[at], [0.05, 0.5, 0.95]),
    );
    return { distance, networkInterval, exactInterval };
  });
  return { method: exact.method, error: exact.error ?? 0, isSettled: !exact.flag, parameters };
}

export function widest({ parameters }: Gap): number {
  return Math.max(...parameters.map(({ distance }) => distance));
}

/** By more than the exact fit's own error explains. */
export function isFarOff(gap: Gap): boolean {
  return widest(gap) > FAR_OFF + gap.error;
}

import { digest } from "../../common/digest.ts";
import type { Stimuli } from "../data-set.ts";

export function createStimuli(features: string[], rows: readonly (readonly number[])[]): Stimuli {
  const values = Float64Array.from(rows.flat());
  return { id: digest({ features, values }), features, count: rows.length, values };
}

/** One stimulus's feature values. */
export function featuresOf({ features, values }: Stimuli, stimulus: number): Float64Array {
  return values.subarray(stimulus * features.length, (stimulus + 1) * features.length);
}

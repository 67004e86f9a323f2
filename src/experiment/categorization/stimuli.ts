import { digest } from "../../common/digest.ts";
import { significant } from "../../common/words.ts";
import type { Stimuli } from "../data-set.ts";

export function createStimuli(features: string[], rows: readonly (readonly number[])[]): Stimuli {
  const values = Float64Array.from(rows.flat());
  return { id: digest({ features, values }), features, count: rows.length, values };
}

/** One stimulus's feature values. */
export function featuresOf({ features, values }: Stimuli, stimulus: number): Float64Array {
  return values.subarray(stimulus * features.length, (stimulus + 1) * features.length);
}

/** The same for values that differ only in the last digits, which spreadsheets drop. */
export function stimulusKey(values: ArrayLike<number>): string {
  return Array.from(values, (value) => significant(value, 9)).join();
}

/** "height 2, position 4". */
export function describeStimulus(features: string[], values: ArrayLike<number>): string {
  return features.map((feature, at) => `${feature} ${significant(values[at], 6)}`).join(", ");
}

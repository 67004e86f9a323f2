import { mean } from "../stats/describe.ts";
import { type Summary, summarise } from "../workflow/estimates/tables.ts";

export interface Contrast extends Summary {
  /** The posterior probability that the difference is positive. */
  aboveZero: number;
}

const PAIRINGS = 10;

/** Groups are independent, so any pairing of their draws will do, and several pairings give steadier tails. */
export function differences(draws: Float64Array, reference: Float64Array): Float64Array {
  const { length } = draws;
  const lag = Math.ceil(length / PAIRINGS);
  return new Float64Array(PAIRINGS * length).map(
    (_, at) => draws[at % length] - reference[(at + lag * Math.floor(at / length)) % length],
  );
}

export function contrast(draws: Float64Array, reference: Float64Array): Contrast {
  const values = differences(draws, reference);
  return { ...summarise(values), aboveZero: mean(values.map((value) => Number(value > 0))) };
}

/** Every group with each one before it. */
export function pairsOf<Group>(groups: Group[]): { group: Group; reference: Group }[] {
  return groups.flatMap((reference, at) => groups.slice(at + 1).map((group) => ({ group, reference })));
}

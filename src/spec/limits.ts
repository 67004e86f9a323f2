import { withCommas } from "../common/words.ts";

/** Far above what a real spec needs. Going past one is refused before any work is done. */
export const SPEC_LIMITS = {
  /** Room for a run's own spec.yaml, which spells out the largest table of stimuli. */
  bytes: 2 * 2 ** 20,
  /** Keys and list items, counted after aliases are expanded. */
  values: 100_000,
  /** In one mapping. */
  keys: 2000,
  nesting: 32,
  aliases: 1000,
  extendsDepth: 20,
  sweepCells: 1000,
  candidates: 50,
  /** Over all participants, or all test sets. */
  draws: 50_000_000,
} as const;

export const EXCESS = {
  values: `the spec holds more than ${withCommas(SPEC_LIMITS.values)} values, which is the limit.`,
  keys: `this section has more than ${withCommas(SPEC_LIMITS.keys)} keys, which is the limit.`,
  nesting: `the spec is nested more than ${SPEC_LIMITS.nesting} levels deep, which is the limit.`,
  aliases: `the spec's aliases (*name) expand more than ${withCommas(SPEC_LIMITS.aliases)} times, which is the limit.`,
};

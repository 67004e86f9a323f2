import type { PatternFilter } from "../pattern-filter.ts";
import { loadStep } from "../step.ts";
import type { KindList } from "./kinds.ts";
import { type Outlook, spellOut } from "./outlook.ts";

/** The worths that the trial step holds at present. */
let loaded: Outlook | undefined;

/** The weighted mean worth, on a trial, of the patterns that a learner holds. */
export function heldWorth({ count }: KindList, outlooks: Outlook[]): (learner: PatternFilter, trial: number) => number {
  const step = loadStep();
  return ({ address }, trial) => {
    if (loaded !== outlooks[trial]) {
      loaded = outlooks[trial];
      const worths = step.roomForWorths(count);
      spellOut(loaded, new Float32Array(step.memory.buffer, worths, count));
    }
    return step.heldWorth(address);
  };
}

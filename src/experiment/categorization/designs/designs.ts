import { countOf, listOf, withCommas } from "../../../common/words.ts";
import { largest, smallest } from "../../../stats/describe.ts";
import type { Random } from "../../../stats/random.ts";
import type { Stimuli } from "../../data-set.ts";
import type { TrialDesign } from "../session.ts";

/** The designs that simulated participants go through. */
export interface Designs {
  /** The most trials in any of them. */
  longest: number;
  /** Their distinct stimulus tables. */
  stimulusSets: Stimuli[];
  /** If they are a fixed list, with feedback that no response can change: how many trials those hold in all. */
  listedTrials?: number;
  description: string;
  draw(random: Random): TrialDesign;
  /** Sessions that show how the stimuli of one of those tables are labelled. */
  labelled(stimuli: Stimuli): Labelled[];
  /** What sets this design apart from all of them, as a clause. */
  outside(design: TrialDesign): string | undefined;
}

export type Labelled = Pick<TrialDesign, "shown" | "category">;

export const OTHER_STIMULI = "saw other stimuli than those of the training";
const FEW_LENGTHS = 5;

export function wrongLength({ shown }: TrialDesign, lengths: number[]): string {
  const few = lengths.length <= FEW_LENGTHS;
  const expected = few ? listOf(lengths.map(withCommas), "or") : `one of the ${lengths.length} lengths of the training`;
  return `has ${countOf(shown.length, "trial")}, not ${expected}`;
}

/** "64", or "32 to 400". */
export function describeLengths(lengths: number[]): string {
  const [shortest, longest] = [smallest(lengths), largest(lengths)];
  return shortest === longest ? withCommas(shortest) : `${withCommas(shortest)} to ${withCommas(longest)}`;
}

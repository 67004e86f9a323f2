/** The distinct stimuli of a design. */
export interface Stimuli {
  /** A digest of the rest, for remembering what has been worked out about this table. */
  id: string;
  features: string[];
  count: number;
  /** Feature f of stimulus s is at s · features.length + f. */
  values: Float64Array;
}

/** Stands for a missed response, or for a trial without feedback. */
export const ABSENT = -1;

/** One person's categorization trials, in order. Plain lists, because typed arrays are slow to create. */
export interface Trials {
  kind: "trials";
  stimuli: Stimuli;
  /** Indexes into `stimuli`. */
  shown: number[];
  /** 0, 1 or `ABSENT`. */
  feedback: number[];
  /** 0, 1 or `ABSENT`. */
  response: number[];
  /** For a simulated learner, the probability of response 1. */
  pResponse?: number[];
}

/** How often one person gave each category of a processing tree, such as `hit`. */
export interface Counts {
  kind: "counts";
  counts: Record<string, number>;
}

/** Several people's counts, which a hierarchical model treats as one data set. */
export interface GroupCounts {
  kind: "group";
  people: Counts[];
}

export type DataSet = Trials | Counts | GroupCounts;

export interface Participant<Data extends DataSet = DataSet> {
  id: string;
  data: Data;
  /** Columns carried through to the results, such as a condition. */
  kept?: Record<string, string>;
  /** The parameter values behind a simulated participant. */
  truth?: Record<string, number>;
}

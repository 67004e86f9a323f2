import { LRUCache } from "lru-cache";
import { chunksOf, times } from "../../../common/lists.ts";
import type { Stimuli, Trials } from "../../../experiment/data-set.ts";
import { sum } from "../../../stats/describe.ts";
import { type Anchor, firstFreeByte, type Leader, roomUpTo, startKernel } from "./kernel.ts";

/** These three are fixed by assembly/observers, which describes the method. */
export const GROUP = 16;
export const MOST_PATTERNS = 256;
export const PARTS = 255;

/** What the observers track in place of rules. */
export interface SoftPatterns {
  count: number;
  /** In proportion to the prior. */
  probabilities: Float64Array;
  /** How many PARTS of pattern p say 1 to stimulus s is at s · count + p. */
  parts: Uint8Array;
}

/** Patterns as the kernel reads them. */
interface Table {
  /** For each stimulus: how many patterns say 1 and how many 0, those patterns, and then the split ones. */
  lists: Uint16Array;
  prior: Float32Array;
}

/** eps, mu, and what the kernel knows of rho. The last two are fitted, like the kernel's constants. */
function rowsOf([eps, capacity, mu]: Anchor): number[] {
  return [eps, mu, 1 / capacity, 1 / (1 + (capacity - 1) / 4), (1 - mu) ** 2.8];
}

const ROWS = 5;
const GROUP_BYTES = 4 * GROUP * ROWS;

export interface ObserverOptions {
  /** Each a multiple of GROUP. The leaders' scores come last. */
  anchors: readonly Anchor[];
  leaders?: readonly Leader[];
  /** For each trial of the longest session, the segment that its score goes to. They count up from 0. */
  segmentOfTrial: number[];
  patternsOf(stimuli: Stimuli): SoftPatterns;
}

/** Scores data sets under every anchor at once. */
export class Observers {
  private readonly kernel = startKernel();
  private readonly options: ObserverOptions;
  private readonly groups: number;
  private readonly tables = new LRUCache<string, Table>({
    maxSize: 256e6,
    sizeCalculation: ({ lists }) => 2000 + lists.byteLength,
  });
  /** Byte addresses, in this order. */
  private readonly at: { anchors: number; scores: number; trials: number; prior: number; lists: number };
  private loaded?: { id: string; count: number; scores: Float32Array; trials: Int32Array };

  constructor(options: ObserverOptions) {
    const { anchors, leaders = [], segmentOfTrial } = options;
    const observers = [...anchors.map(rowsOf), ...leaders];
    this.options = options;
    this.groups = observers.length / GROUP;
    const first = firstFreeByte(this.kernel);
    const scores = first + this.groups * GROUP_BYTES;
    const trials = scores + 4 * observers.length * (segmentOfTrial[segmentOfTrial.length - 1] + 1);
    const prior = trials + 16 * segmentOfTrial.length;
    this.at = { anchors: first, scores, trials, prior, lists: prior + 4 * MOST_PATTERNS };
    const rows = chunksOf(observers, GROUP).flatMap((group) => times(ROWS, (row) => group.map((own) => own[row] ?? 0)));
    new Float32Array(roomUpTo(this.kernel, scores), first).set(rows.flat());
  }

  /** Log likelihoods against guessing, by group of anchors, segment and anchor. They last until the next call. */
  score({ stimuli, shown, response, feedback }: Trials): Float32Array {
    const { at, groups } = this;
    const { anchors, segmentOfTrial } = this.options;
    if (shown.length > segmentOfTrial.length)
      throw new Error(`This network reads at most ${segmentOfTrial.length} trials, not ${shown.length}.`);
    if (this.loaded?.id !== stimuli.id) this.loaded = this.load(stimuli);
    const { count, scores, trials } = this.loaded;
    for (let trial = 0; trial < shown.length; trial++) {
      trials[4 * trial] = shown[trial];
      trials[4 * trial + 1] = response[trial];
      trials[4 * trial + 2] = feedback[trial];
      trials[4 * trial + 3] = segmentOfTrial[trial];
    }
    scores.fill(0);
    for (let group = 0; group < groups; group++) {
      const into = at.scores + (group * scores.byteLength) / groups;
      const areLeaders = +(group * GROUP >= anchors.length);
      this.kernel.observe(
        areLeaders,
        at.anchors + group * GROUP_BYTES,
        at.trials,
        shown.length,
        at.lists,
        at.prior,
        count,
        into,
      );
    }
    return scores;
  }

  private load(stimuli: Stimuli): NonNullable<Observers["loaded"]> {
    const { at, kernel } = this;
    const table = this.tables.get(stimuli.id) ?? tabulate(this.options.patternsOf(stimuli), stimuli.count);
    this.tables.set(stimuli.id, table);
    const buffer = roomUpTo(kernel, at.lists + table.lists.byteLength);
    new Uint16Array(buffer, at.lists, table.lists.length).set(table.lists);
    new Float32Array(buffer, at.prior, table.prior.length).set(table.prior);
    return {
      id: stimuli.id,
      count: table.prior.length,
      scores: new Float32Array(buffer, at.scores, (at.trials - at.scores) / 4),
      trials: new Int32Array(buffer, at.trials, (at.prior - at.trials) / 4),
    };
  }
}

function tabulate({ count, probabilities, parts }: SoftPatterns, stimuli: number): Table {
  const lists = new Uint16Array(stimuli * (count + 2));
  for (let stimulus = 0; stimulus < stimuli; stimulus++) {
    const [ones, zeros, split]: number[][] = [[], [], []];
    for (let pattern = 0; pattern < count; pattern++) {
      const part = parts[stimulus * count + pattern];
      (part === PARTS ? ones : part === 0 ? zeros : split).push(pattern | (part << 8));
    }
    lists.set([ones.length, zeros.length, ...ones, ...zeros, ...split], stimulus * (count + 2));
  }
  const total = sum(probabilities);
  return { lists, prior: Float32Array.from(probabilities, (probability) => probability / total) };
}

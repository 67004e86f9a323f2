import { readFileSync } from "node:fs";
import { once } from "../../../common/lists.ts";
import type { Stimuli, Trials } from "../../../experiment/data-set.ts";
import type { LikelyPatterns } from "../likely-patterns.ts";
import type { Segments } from "./segments.ts";

/** The parameters at which one observer approximates the likelihood. */
export type Anchor = readonly [eps: number, capacity: number, mu: number];

/** Fixed by assembly/observers, which describes the method. */
export const OBSERVER_COUNT = 16;
export const MOST_PATTERNS = 256;

type Row = "eps" | "mu" | "firstRho" | "restingRho" | "rhoKept";

interface Kernel extends Record<Row, WebAssembly.Global> {
  memory: WebAssembly.Memory;
  freeMemory(): number;
  observe(trials: number, length: number, lists: number, prior: number, count: number, scores: number): void;
}

const compiled = once(
  () => new WebAssembly.Module(readFileSync(new URL("../../../../dist/wasm/observers.wasm", import.meta.url))),
);

const PAGE = 65536;

export interface ObserverOptions {
  anchors: readonly Anchor[];
  segments: Segments;
  patternsOf(stimuli: Stimuli): LikelyPatterns;
}

/** Scores data sets under every anchor at once. */
export class Observers {
  private readonly kernel = new WebAssembly.Instance(compiled()).exports as unknown as Kernel;
  private readonly options: ObserverOptions;
  private readonly tables = new WeakMap<LikelyPatterns, { lists: Uint16Array; prior: Float32Array }>();
  /** Byte addresses, in this order. */
  private readonly at: { scores: number; trials: number; prior: number; lists: number };
  private loaded?: { id: string; count: number; scores: Float32Array; trials: Int32Array };

  constructor(options: ObserverOptions) {
    this.options = options;
    const { anchors, segments } = options;
    const scores = 16 * Math.ceil(this.kernel.freeMemory() / 16);
    const trials = scores + 4 * OBSERVER_COUNT * segments.count;
    const prior = trials + 16 * segments.ofTrial.length;
    this.at = { scores, trials, prior, lists: prior + 4 * MOST_PATTERNS };

    const rows: Record<Row, (anchor: Anchor) => number> = {
      eps: ([eps]) => eps,
      mu: ([, , mu]) => mu,
      firstRho: ([, capacity]) => 1 / capacity,
      // These two are fitted, like the kernel's constants.
      restingRho: ([, capacity]) => 1 / (1 + (capacity - 1) / 4),
      rhoKept: ([, , mu]) => (1 - mu) ** 2.8,
    };
    for (const [row, valueAt] of Object.entries(rows)) {
      new Float32Array(this.kernel.memory.buffer, this.kernel[row as Row].value).set(anchors.map(valueAt));
    }
  }

  /** Observer k's log likelihood against guessing in segment s is at s · OBSERVER_COUNT + k, until the next call. */
  score({ stimuli, shown, response, feedback }: Trials): Float32Array {
    const { ofTrial } = this.options.segments;
    if (shown.length > ofTrial.length)
      throw new Error(`This network reads at most ${ofTrial.length} trials, not ${shown.length}.`);
    if (this.loaded?.id !== stimuli.id) this.loaded = this.load(stimuli);
    const { count, scores, trials } = this.loaded;
    for (let trial = 0; trial < shown.length; trial++) {
      trials[4 * trial] = shown[trial];
      trials[4 * trial + 1] = response[trial];
      trials[4 * trial + 2] = feedback[trial];
      trials[4 * trial + 3] = ofTrial[trial];
    }
    scores.fill(0);
    this.kernel.observe(this.at.trials, shown.length, this.at.lists, this.at.prior, count, this.at.scores);
    return scores;
  }

  private load(stimuli: Stimuli): NonNullable<Observers["loaded"]> {
    const { at, kernel } = this;
    const patterns = this.options.patternsOf(stimuli);
    const table = this.tables.get(patterns) ?? tabulate(patterns, stimuli.count);
    this.tables.set(patterns, table);
    const lacking = at.lists + table.lists.byteLength - kernel.memory.buffer.byteLength;
    if (lacking > 0) kernel.memory.grow(Math.ceil(lacking / PAGE));
    const { buffer } = kernel.memory;
    new Uint16Array(buffer, at.lists, table.lists.length).set(table.lists);
    new Float32Array(buffer, at.prior, patterns.count).set(table.prior);
    return {
      id: stimuli.id,
      count: patterns.count,
      scores: new Float32Array(buffer, at.scores, (at.trials - at.scores) / 4),
      trials: new Int32Array(buffer, at.trials, (at.prior - at.trials) / 4),
    };
  }
}

/** For each stimulus: how many patterns say 1, those patterns, and then the others. */
function tabulate(
  { count, probabilities, answers }: LikelyPatterns,
  stimuli: number,
): { lists: Uint16Array; prior: Float32Array } {
  const lists = new Uint16Array(stimuli * (count + 1));
  for (let stimulus = 0, row = 0; stimulus < stimuli; stimulus++, row += count + 1) {
    let last = count;
    for (let pattern = 0; pattern < count; pattern++) {
      lists[row + (answers[stimulus * count + pattern] ? ++lists[row] : last--)] = pattern;
    }
  }
  const total = probabilities.reduce((sum, probability) => sum + probability);
  return { lists, prior: Float32Array.from(probabilities, (probability) => probability / total) };
}

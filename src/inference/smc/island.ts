import { ABSENT, type Trials } from "../../experiment/data-set.ts";
import type { Guide, Learner } from "../../models/learner.ts";
import type { Random } from "../../stats/random.ts";
import { systematicResample } from "../../stats/resample.ts";

/** Resampling waits until the effective number of learners falls below this share. */
const LEAST_EFFECTIVE = 0.6;

/** Is shown an island's learners on every trial, and their descent, in order to trace something back through time. */
export interface Witness {
  /** On each trial, the learners come in order. */
  see(trial: number, learner: Learner): void;
  /** From this trial on, learner i descends from learner `parents[i]`. */
  resampled(trial: number, parents: Int32Array): void;
  /** The learners' final weights, which sum to 1, and the log of the island's part in the evidence. */
  finish(weights: Float64Array, logMass: number): void;
}

/** What all the islands of one participant share. */
export interface Passage {
  trials: Trials;
  guide?: Guide;
  witness?: Witness;
  /** How much their population counts among the others. */
  say: number;
  random: Random;
}

export interface IslandResult {
  /** After each trial, the log of the summed weights: an unbiased estimate of the chance of the responses so far. */
  logTotals: Float64Array;
  /** The share of the final weight that each founder's descendants hold. */
  shares: Float64Array;
}

/**
 * A particle filter over learners. A founder's own importance weight counts toward the results but not in resampling,
 * which would undo the choice of founders.
 */
export class Island {
  private readonly passage: Passage;
  private readonly founderWeights: Float64Array;
  private readonly founders: Int32Array;
  private readonly learners: Learner[] = [];
  private readonly weights: Float64Array;
  private readonly promises: Float64Array;
  /** Weight × promise, by which learners are resampled. */
  private readonly fitness: Float64Array;

  constructor(start: (founder: number) => Learner, founderWeights: Float64Array, passage: Passage) {
    this.passage = passage;
    this.founderWeights = founderWeights;
    this.founders = Int32Array.from(founderWeights.keys());
    this.promises = new Float64Array(founderWeights.length).fill(1);
    this.fitness = new Float64Array(founderWeights.length);
    this.weights = new Float64Array(founderWeights.length);
    for (const founder of this.founders) {
      this.learners.push(start(founder));
      this.weights[founder] = passage.guide?.nudge(this.learners[founder], 0, 1) ?? 1;
    }
  }

  run(): IslandResult {
    const { trials, guide, witness } = this.passage;
    const interval = guide?.interval ?? 1;
    const logTotals = new Float64Array(trials.shown.length).fill(-Infinity);
    const totals = new Float64Array(logTotals.length);
    let total = 1;
    for (let first = 0; first < totals.length && total > 0; first += interval) {
      const end = Math.min(first + interval, totals.length);
      this.resampleIfUneven(first);
      // One learner at a time, so that its state is fetched once.
      for (let i = 0; i < this.learners.length; i++) this.carry(i, first, end, 1 / total, totals);
      const logBefore = first > 0 ? logTotals[first - 1] : 0;
      for (let trial = first; trial < end; trial++) logTotals[trial] = logBefore + Math.log(totals[trial]);
      total = totals[end - 1];
    }
    for (const learner of this.learners) learner.release?.();

    const { weights, founders, founderWeights } = this;
    const shares = new Float64Array(weights.length);
    for (let i = 0; i < weights.length; i++) {
      weights[i] = total > 0 ? (weights[i] * founderWeights[founders[i]]) / total : 0;
      shares[founders[i]] += weights[i];
    }
    witness?.finish(weights, logTotals[logTotals.length - 1] + Math.log(this.passage.say));
    return { logTotals, shares };
  }

  /** Takes a learner through some trials. Its weight, times `scale` and each response's chance, is added to `totals`. */
  private carry(i: number, first: number, end: number, scale: number, totals: Float64Array): void {
    const { trials, guide, witness } = this.passage;
    const { shown, response, feedback } = trials;
    const learner = this.learners[i];
    const founderWeight = this.founderWeights[this.founders[i]];
    let weight = this.weights[i] * scale;
    for (let trial = first; trial < end; trial++) {
      const probability = learner.predict(shown[trial]);
      if (response[trial] !== ABSENT) weight *= response[trial] === 1 ? probability : 1 - probability;
      totals[trial] += weight * founderWeight;
      witness?.see(trial, learner);
      if (feedback[trial] === ABSENT || trial + 1 === shown.length) continue;
      learner.learn(shown[trial], feedback[trial]);
      if (guide) weight *= guide.nudge(learner, trial + 1, this.promises[i]);
    }
    this.weights[i] = weight;
  }

  private resampleIfUneven(trial: number): void {
    const { learners, weights, promises, fitness } = this;
    const { guide } = this.passage;
    let total = 0;
    let squares = 0;
    for (let i = 0; i < learners.length; i++) {
      if (guide) promises[i] = guide.promise(learners[i], trial);
      fitness[i] = weights[i] * promises[i];
      total += fitness[i];
      squares += fitness[i] * fitness[i];
    }
    if (total * total < LEAST_EFFECTIVE * learners.length * squares) this.resample(trial, total / learners.length);
  }

  private resample(trial: number, meanFitness: number): void {
    const { learners, weights, promises, founders, fitness } = this;
    const parents = inPlace(systematicResample(fitness, learners.length, this.passage.random));
    this.passage.witness?.resampled(trial, parents);
    for (let i = 0; i < learners.length; i++) {
      const parent = parents[i];
      weights[i] = meanFitness / promises[parent];
      if (parent === i) continue;
      learners[i].release?.();
      learners[i] = learners[parent].copy();
      founders[i] = founders[parent];
      promises[i] = promises[parent];
    }
  }
}

/** Rearranges ascending picks so that whoever is picked keeps their place, and only further offspring need a copy. */
function inPlace(picks: Int32Array): Int32Array {
  const parents = new Int32Array(picks.length).fill(-1);
  for (let i = 0; i < picks.length; i++) parents[picks[i]] = picks[i];
  for (let i = 1, vacant = 0; i < picks.length; i++) {
    if (picks[i] !== picks[i - 1]) continue;
    while (parents[vacant] >= 0) vacant++;
    parents[vacant] = picks[i];
  }
  return parents;
}

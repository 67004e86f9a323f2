import { ABSENT, type Trials } from "../../experiment/data-set.ts";
import type { Guide, Learner } from "../../models/learner.ts";
import type { Random } from "../../stats/random.ts";
import { handedBack, systematicResample } from "../../stats/resample.ts";
import { Lineages, STRETCH } from "./lineages.ts";

/** Resampling waits until the effective number of learners falls below this share. */
const LEAST_EFFECTIVE = 0.6;
/** Or until their number is off by more than this, on the log scale. */
const SIZE_SLACK = 0.3;

/** Is shown an island's learners on every trial, and their descent, in order to trace something back through time. */
export interface Witness {
  /** On each trial, the learners come in order. */
  see(trial: number, learner: Learner): void;
  /** From this trial on, learner i descends from learner `parents[i]`. */
  resampled(trial: number, parents: Int32Array): void;
  /** The learners' final weights, which sum to 1, and the log of the island's part in the evidence. */
  finish(weights: Float64Array, logMass: number): void;
}

/** How an island goes through one participant's trials. */
export interface Passage {
  trials: Trials;
  /** How many learners it should have in each stretch. */
  sizes: ArrayLike<number>;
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
  /** For each stretch, as `Lineages` has them. */
  losses: number[];
}

/**
 * A particle filter over learners. A founder's own importance weight counts toward the results but not in resampling,
 * which would undo the choice of founders.
 */
export class Island {
  private readonly passage: Passage;
  private readonly founderWeights: Float64Array;
  private readonly lineages: Lineages;
  private founders: Int32Array;
  private learners: Learner[] = [];
  private weights: Float64Array;
  private promises: Float64Array;
  /** Weight × promise, by which learners are resampled. */
  private fitness: Float64Array;

  constructor(start: (founder: number) => Learner, founderWeights: Float64Array, passage: Passage) {
    this.passage = passage;
    this.founderWeights = founderWeights;
    this.lineages = new Lineages(founderWeights.length);
    this.founders = new Int32Array(founderWeights.length).map((_, founder) => founder);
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
      this.resampleIfDue(first);
      // One learner at a time, so that its state is fetched once.
      for (let i = 0; i < this.learners.length; i++) this.carry(i, first, end, 1 / total, totals);
      const logBefore = first > 0 ? logTotals[first - 1] : 0;
      for (let trial = first; trial < end; trial++) logTotals[trial] = logBefore + Math.log(totals[trial]);
      total = totals[end - 1];
    }
    for (const learner of this.learners) learner.release?.();

    const { weights, founders, founderWeights } = this;
    this.lineages.endStretch(weights);
    for (let i = 0; i < weights.length; i++) {
      weights[i] = total > 0 ? (weights[i] * founderWeights[founders[i]]) / total : 0;
    }
    witness?.finish(weights, logTotals[logTotals.length - 1] + Math.log(this.passage.say));
    return { logTotals, shares: handedBack(weights, founders, founderWeights.length), losses: this.lineages.losses };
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

  private resampleIfDue(trial: number): void {
    const { learners, weights, promises, fitness } = this;
    const { guide, sizes } = this.passage;
    let total = 0;
    let squares = 0;
    for (let i = 0; i < learners.length; i++) {
      if (guide) promises[i] = guide.promise(learners[i], trial);
      fitness[i] = weights[i] * promises[i];
      total += fitness[i];
      squares += fitness[i] * fitness[i];
    }
    if (trial > 0 && trial % STRETCH === 0) this.lineages.endStretch(fitness);
    const wanted = sizes[Math.floor(trial / STRETCH)];
    const isUneven = total * total < LEAST_EFFECTIVE * learners.length * squares;
    if (isUneven || Math.abs(Math.log(wanted / learners.length)) > SIZE_SLACK)
      this.resample(trial, wanted, total / wanted);
  }

  private resample(trial: number, count: number, meanFitness: number): void {
    const { learners, promises, founders } = this;
    const parents = systematicResample(this.fitness, count, this.passage.random);
    this.passage.witness?.resampled(trial, parents);
    this.lineages.resampled(parents);
    this.learners = offspringOf(learners, parents);
    this.founders = new Int32Array(count);
    this.promises = new Float64Array(count);
    if (count !== learners.length) [this.weights, this.fitness] = [new Float64Array(count), new Float64Array(count)];
    for (let i = 0; i < count; i++) {
      this.founders[i] = founders[parents[i]];
      this.promises[i] = promises[parents[i]];
      this.weights[i] = meanFitness / promises[parents[i]];
    }
  }
}

/** `parents` ascend. Whoever is picked lives on, so that only further offspring need a copy. */
function offspringOf(learners: Learner[], parents: Int32Array): Learner[] {
  for (let i = 0, pick = 0; i < learners.length; i++) {
    if (parents[pick] !== i) learners[i].release?.();
    while (parents[pick] === i) pick++;
  }
  const offspring: Learner[] = [];
  for (let i = 0; i < parents.length; i++) {
    const parent = learners[parents[i]];
    offspring.push(i > 0 && parents[i - 1] === parents[i] ? parent.copy() : parent);
  }
  return offspring;
}

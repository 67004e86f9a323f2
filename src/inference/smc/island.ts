import { ABSENT, type Trials } from "../../experiment/data-set.ts";
import type { Guide, Learner } from "../../models/learner.ts";
import type { Random } from "../../stats/random.ts";
import { systematicResample } from "../../stats/resample.ts";

/** Resampling waits until the effective number of learners falls below this share. */
const LEAST_EFFECTIVE = 0.6;

/** Is shown an island's learners on every trial, and their descent, in order to trace something back through time. */
export interface Witness {
  see(learners: readonly Learner[]): void;
  /** After the trial just seen, learner i descends from learner `parents[i]`. */
  resampled(parents: Int32Array): void;
  /** The learners' final weights, which sum to 1, and the log of the island's part in the evidence. */
  finish(weights: Float64Array, logMass: number): void;
}

/** What all the islands of one participant share. */
export interface Passage {
  trials: Trials;
  guide?: Guide;
  witness?: Witness;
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
    const { trials, witness } = this.passage;
    const logTotals = new Float64Array(trials.shown.length).fill(-Infinity);
    let total = 1;
    for (let trial = 0; trial < logTotals.length && total > 0; trial++) {
      if (trial > 0) this.advance(trial - 1);
      total = this.weigh(trial, 1 / total);
      logTotals[trial] = (trial > 0 ? logTotals[trial - 1] : 0) + Math.log(total);
      witness?.see(this.learners);
    }
    for (const learner of this.learners) learner.release?.();

    const { weights, founders, founderWeights } = this;
    const shares = new Float64Array(weights.length);
    for (let i = 0; i < weights.length; i++) {
      weights[i] = total > 0 ? (weights[i] * founderWeights[founders[i]]) / total : 0;
      shares[founders[i]] += weights[i];
    }
    witness?.finish(weights, logTotals[logTotals.length - 1]);
    return { logTotals, shares };
  }

  /** Multiplies each weight by `scale` and by the chance of the response, and returns their total. */
  private weigh(trial: number, scale: number): number {
    const { learners, weights, founders, founderWeights } = this;
    const stimulus = this.passage.trials.shown[trial];
    const response = this.passage.trials.response[trial];
    let total = 0;
    for (let i = 0; i < learners.length; i++) {
      const probability = learners[i].predict(stimulus);
      weights[i] *= scale * (response === ABSENT ? 1 : response === 1 ? probability : 1 - probability);
      total += weights[i] * founderWeights[founders[i]];
    }
    return total;
  }

  /** From one trial's response to the next trial. */
  private advance(trial: number): void {
    const { learners, weights, promises, fitness } = this;
    const { trials, guide } = this.passage;
    let total = 0;
    let squares = 0;
    for (let i = 0; i < learners.length; i++) {
      if (guide) promises[i] = guide.promise(learners[i], trial);
      fitness[i] = weights[i] * promises[i];
      total += fitness[i];
      squares += fitness[i] * fitness[i];
    }
    if (total * total < LEAST_EFFECTIVE * learners.length * squares) this.resample(total / learners.length);

    const stimulus = trials.shown[trial];
    const feedback = trials.feedback[trial];
    if (feedback === ABSENT) return;
    for (let i = 0; i < learners.length; i++) {
      learners[i].learn(stimulus, feedback);
      if (guide) weights[i] *= guide.nudge(learners[i], trial + 1, promises[i]);
    }
  }

  private resample(meanFitness: number): void {
    const { learners, weights, promises, founders, fitness } = this;
    const parents = inPlace(systematicResample(fitness, learners.length, this.passage.random));
    this.passage.witness?.resampled(parents);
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

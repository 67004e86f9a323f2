import { LRUCache } from "lru-cache";
import { times } from "../../../../common/lists.ts";
import { runSession } from "../../../../experiment/categorization/session.ts";
import type { Stimuli, Trials } from "../../../../experiment/data-set.ts";
import { type Random, randomStream } from "../../../../stats/random.ts";
import { clamp, logistic, logit } from "../../../../stats/special.ts";
import type { Learner } from "../../../learner.ts";
import { type Anchor, firstFreeByte, roomUpTo, startKernel } from "../kernel.ts";

/** These are fixed by assembly/observers/panel.ts, which describes the method. */
export const TEAM = 32;
export const MOST_MEMBERS = 256;
const LEVELS = 16;
const STEPS_IN_A_BIT = 32;
const TABLE_BYTES = 3 * LEVELS;

export interface PanelOptions {
  /** Each has a panel. Their eps is at least 0.03, which bounds a surprise. */
  anchors: readonly Anchor[];
  /** A multiple of TEAM. */
  members: number;
  start(anchor: Anchor, stimuli: Stimuli, random: Random): Learner;
}

/**
 * Scores data sets against learners who sat the same session. Unlike observers, they show how few good rules a learner
 * really holds at once. But each new session has to be simulated for every member.
 */
export class Panels {
  private readonly kernel = startKernel();
  private readonly options: PanelOptions;
  private readonly sessions = new LRUCache<string, Uint8Array>({
    maxSize: 256e6,
    sizeCalculation: ({ length }) => length + 1,
  });
  private readonly surprises: Uint8Array;
  private readonly scores: Float32Array;

  constructor(options: PanelOptions) {
    this.options = options;
    this.surprises = Uint8Array.from(options.anchors.flatMap(([eps]) => surprisesAt(eps)));
    this.scores = new Float32Array(options.anchors.length);
  }

  /** A log likelihood against guessing for each anchor. They last until the next call. */
  score(trials: Trials): Float32Array {
    const { kernel, scores, surprises } = this;
    const { length } = trials.shown;
    const levels = this.levelsOf(trials);
    const surprisesFrom = firstFreeByte(kernel);
    const levelsFrom = surprisesFrom + surprises.length;
    const responsesFrom = levelsFrom + levels.length;
    const memory = new Uint8Array(roomUpTo(kernel, responsesFrom + length));
    memory.set(surprises, surprisesFrom);
    memory.set(levels, levelsFrom);
    for (let trial = 0; trial < length; trial++) memory[responsesFrom + trial] = LEVELS * (trials.response[trial] + 1);
    for (let panel = 0; panel < scores.length; panel++) {
      const own = levelsFrom + (panel * levels.length) / scores.length;
      scores[panel] = kernel.scorePanel(
        own,
        this.options.members,
        surprisesFrom + panel * TABLE_BYTES,
        responsesFrom,
        length,
      );
    }
    return scores;
  }

  private levelsOf(trials: Trials): Uint8Array {
    const key = `${trials.stimuli.id} ${trials.shown} ${trials.feedback}`;
    const levels = this.sessions.get(key) ?? this.simulate(trials);
    this.sessions.set(key, levels);
    return levels;
  }

  /** Each member's chance of response 1 on each trial, as one of LEVELS that are evenly spaced in log odds. */
  private simulate({ stimuli, shown, feedback }: Trials): Uint8Array {
    const { anchors, members, start } = this.options;
    const random = randomStream(0, "panels");
    const levels = new Uint8Array((anchors.length * members * shown.length) / 2);
    for (let member = 0; member < anchors.length * members; member++) {
      const anchor = anchors[Math.floor(member / members)];
      const learner = start(anchor, stimuli, random);
      const chances = runSession(learner, { stimuli, shown, category: feedback }, random).pResponse as number[];
      learner.release?.();
      const first = (Math.floor(member / TEAM) * shown.length * TEAM + (member % TEAM)) >> 1;
      const lowest = logit(anchor[0]);
      for (let trial = 0; trial < shown.length; trial++) {
        const level = clamp(Math.round(((1 - logit(chances[trial]) / lowest) * (LEVELS - 1)) / 2), 0, LEVELS - 1);
        levels[first + (trial * TEAM) / 2] |= level << (4 * (member % 2));
      }
    }
    return levels;
  }
}

/** For no response, for 0 and for 1. */
function surprisesAt(eps: number): number[] {
  const ofOne = times(LEVELS, (level) => {
    const chance = logistic(logit(eps) * (1 - (2 * level) / (LEVELS - 1)));
    return Math.round(-STEPS_IN_A_BIT * Math.log2(chance));
  });
  return [...times(LEVELS, () => 0), ...ofOne.toReversed(), ...ofOne];
}

import { countOf } from "../../../common/words.ts";
import { type Random, randomStream } from "../../../stats/random.ts";
import { ABSENT } from "../../data-set.ts";
import type { Procedure } from "../../experiment.ts";
import { scenarioNamed } from "../scenarios/list.ts";
import type { TrialDesign } from "../session.ts";
import { describeStimulus, featuresOf } from "../stimuli.ts";
import type { StimulusTable } from "../table.ts";
import type { CategorizationTask } from "../task.ts";
import { type Designs, OTHER_STIMULI, wrongLength } from "./designs.ts";

/** Blocks that show each stimulus once, in a fresh order or in one seeded order. */
export function plannedDesigns({ seed, task, scenario }: Procedure<CategorizationTask>, table: StimulusTable): Designs {
  const { stimuli } = table;
  const { blocks, missed_rate: missedRate } = task;
  const length = stimuli.count * blocks;
  const definition = scenarioNamed(scenario.type);
  const labeller = definition.labeller(scenario, table);
  const shift = definition.shift?.(scenario);
  const fixed = task.order === "fixed" ? shuffledBlocks(stimuli.count, blocks, randomStream(seed, "order")) : undefined;
  // Three SDs above the count at the highest rate. A limit that is seldom met makes plain what training covers.
  const mostMissed = Math.ceil(2 * missedRate * length + 3 * Math.sqrt(2 * missedRate * length));

  function wrongOrder(shown: number[]): string | undefined {
    const differing = fixed ? shown.findIndex((stimulus, trial) => stimulus !== fixed[trial]) : -1;
    if (differing >= 0) return `has another order than the fixed one, from trial ${differing + 1}`;
    const lastBlock = new Array<number>(stimuli.count).fill(-1);
    for (const [trial, stimulus] of shown.entries()) {
      const block = Math.floor(trial / stimuli.count);
      if (lastBlock[stimulus] === block) {
        const repeated = describeStimulus(stimuli.features, featuresOf(stimuli, stimulus));
        return `has an order in which block ${block + 1} shows a stimulus twice (${repeated}, on trial ${trial + 1})`;
      }
      lastBlock[stimulus] = block;
    }
    return undefined;
  }

  function wrongFeedback({ shown, category }: TrialDesign): string | undefined {
    const trial = labeller.firstImpossible(shown, category);
    if (trial < 0) return undefined;
    const found = category[trial] === ABSENT ? "no feedback" : "feedback";
    return `has ${found} on trial ${trial + 1}, which the ${scenario.type} scenario cannot produce`;
  }

  function tooManyMissed({ missed }: TrialDesign): string | undefined {
    const count = missed?.filter(Boolean).length ?? 0;
    if (count <= mostMissed) return undefined;
    return `missed ${countOf(count, "response")}, where task.missed_rate: ${missedRate} covers ${mostMissed ? `at most ${mostMissed}` : "none"}`;
  }

  return {
    longest: length,
    stimulusSets: [stimuli],
    description:
      `The task has ${countOf(blocks, "block")} of ${countOf(stimuli.count, "stimulus", "stimuli")} ` +
      `(${countOf(length, "trial")}), in ${fixed ? "one order for everyone" : "a fresh order for each participant"}.`,
    draw(random) {
      const shown = fixed ?? shuffledBlocks(stimuli.count, blocks, random);
      const missed =
        missedRate > 0 ? drawMissed(length, 2 * missedRate * random.uniform(), mostMissed, random) : undefined;
      return { stimuli, shown, category: labeller.draw(shown, random), missed, shift };
    },
    labelled: () => [{ shown: [...table.category.keys()], category: table.category }],
    outside(design) {
      if (design.stimuli.id !== stimuli.id) return OTHER_STIMULI;
      if (design.shown.length !== length) return wrongLength(design, [length]);
      return wrongOrder(design.shown) ?? wrongFeedback(design) ?? tooManyMissed(design);
    },
  };
}

function shuffledBlocks(count: number, blocks: number, random: Random): number[] {
  const shown = new Array<number>(count * blocks);
  for (let first = 0; first < shown.length; first += count) {
    // Fisher and Yates's shuffle, inside out. Filling the new place first spares a slow read of an empty one.
    for (let stimulus = 0; stimulus < count; stimulus++) {
      const at = first + random.below(stimulus + 1);
      shown[first + stimulus] = stimulus;
      shown[first + stimulus] = shown[at];
      shown[at] = stimulus;
    }
  }
  return shown;
}

function drawMissed(length: number, rate: number, most: number, random: Random): boolean[] {
  const missed = new Array<boolean>(length);
  let count = 0;
  for (let trial = 0; trial < length; trial++) {
    missed[trial] = random.uniform() < rate && count++ < most;
  }
  return missed;
}

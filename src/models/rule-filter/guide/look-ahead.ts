import { ABSENT, type Trials } from "../../../experiment/data-set.ts";
import type { ChainFilter } from "../chain-filter.ts";
import type { Levels } from "../grammar.ts";
import { loadStep } from "../step.ts";
import type { Outlook } from "./outlook.ts";

/** Trials in a block, as assembly/rule-filter/look-ahead.ts has it. */
export const BLOCK = 4;
const BYTES_A_BLOCK = 8;
/** A threshold is rounded to one of this many steps. */
const STEPS = 1024;

/** What every threshold says to one person's trials. */
export interface Thresholds {
  /** For each feature and step, a bit for each trial: whether its stimulus lies above. */
  rows: Uint8Array;
  rowBytes: number;
  /** For each feature, its lowest value and the steps in one unit. */
  scales: number[][];
}

export function thresholdsOf({ shown, stimuli }: Trials, levels: Levels[]): Thresholds {
  const rowBytes = Math.ceil(shown.length / 8);
  const rows = new Uint8Array(levels.length * STEPS * rowBytes);
  const scales = levels.map((values) => [values[0], (STEPS - 1) / (values[values.length - 1] - values[0] || 1)]);
  for (const [feature, [lowest, stepsInUnit]] of scales.entries()) {
    for (const [trial, stimulus] of shown.entries()) {
      const height = (stimuli.values[stimulus * levels.length + feature] - lowest) * stepsInUnit;
      for (let step = 0; step + 0.5 < height; step++) {
        rows[(feature * STEPS + step) * rowBytes + (trial >> 3)] |= 1 << (trial & 7);
      }
    }
  }
  return { rows, rowBytes, scales };
}

/** Whose session the trial step holds at present. */
let loaded: LookAhead | undefined;

/** One person's session in the form that the trial step looks ahead through. */
export class LookAhead {
  private readonly step = loadStep();
  private readonly blocks: Uint8Array;
  private readonly thresholds: Thresholds;

  constructor(trials: Trials, outlooks: Outlook[], thresholds: Thresholds) {
    this.blocks = blocksOf(trials, outlooks);
    this.thresholds = thresholds;
  }

  /** The learner's chance of the responses from this trial on, over a typical learner's. */
  from({ address }: ChainFilter, trial: number): number {
    if (loaded !== this) this.load();
    return this.step.lookAhead(address, trial / BLOCK);
  }

  private load(): void {
    const { step, blocks } = this;
    const { rows, rowBytes, scales } = this.thresholds;
    const address = step.roomForSession(blocks.length / BYTES_A_BLOCK, scales.length, STEPS, rowBytes);
    const bytes = new Uint8Array(step.memory.buffer, address);
    bytes.set(blocks);
    bytes.set(rows, blocks.length);
    new Float64Array(step.memory.buffer, step.scales.value).set(scales.flat());
    loaded = this;
  }
}

/** Four bytes of bits (the responses, which there are, the feedback, which there is) and 1 over the typical chance. */
function blocksOf({ response, feedback }: Trials, outlooks: Outlook[]): Uint8Array {
  const bytes = new Uint8Array(Math.ceil(response.length / BLOCK) * BYTES_A_BLOCK);
  const scales = new Float32Array(bytes.buffer);
  for (let first = 0, at = 0; at < bytes.length; first += BLOCK, at += BYTES_A_BLOCK) {
    let chance = 1;
    for (let lane = 0; lane < BLOCK; lane++) {
      for (const [part, labels] of [response, feedback].entries()) {
        const label = labels[first + lane] ?? ABSENT;
        bytes[at + 2 * part] |= +(label === 1) << lane;
        bytes[at + 2 * part + 1] |= +(label !== ABSENT) << lane;
      }
      chance *= outlooks[first + lane]?.typical ?? 0.5;
    }
    scales[at / 4 + 1] = 1 / chance;
  }
  return bytes;
}

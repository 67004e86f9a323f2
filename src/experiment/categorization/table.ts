import { times } from "../../common/lists.ts";
import { parseRule } from "../../rules/parse.ts";
import { holds } from "../../rules/rule.ts";
import { ABSENT, type Stimuli } from "../data-set.ts";
import { createStimuli, stimulusKey } from "./stimuli.ts";
import { KRUSCHKE, type StimulusRow } from "./stimulus-rows.ts";

export type TaskStimuli = "kruschke" | "observed" | StimulusRow[] | { features: string[]; rule: string };

export interface StimulusTable {
  stimuli: Stimuli;
  /** Each stimulus's category: 0, 1, or `ABSENT` for one that gets no feedback. */
  category: number[];
}

/** Undefined when each participant brings their own stimuli. */
export function tableOf({
  stimuli,
  features,
}: {
  stimuli: TaskStimuli;
  features: string[];
}): StimulusTable | undefined {
  if (stimuli === "observed") return undefined;
  if (stimuli === "kruschke") return tableOf({ stimuli: KRUSCHKE, features });
  if (Array.isArray(stimuli)) {
    return {
      stimuli: createStimuli(
        features,
        stimuli.map((row) => valuesOf(row, features)),
      ),
      category: stimuli.map(({ category }) => Number(category ?? ABSENT)),
    };
  }
  const rule = parseRule(stimuli.rule, features);
  const rows = times(2 ** features.length, (bits) => features.map((_, at) => (bits >> (features.length - 1 - at)) & 1));
  return { stimuli: createStimuli(features, rows), category: rows.map((row) => Number(holds(rule, row))) };
}

export function checkRows(
  rows: StimulusRow[],
  features: string[],
  fault: (row: number, message: string) => void,
): void {
  const seen = new Map<string, number>();
  for (const [at, row] of rows.entries()) {
    const lacking = features.find((feature) => !Number.isFinite(row[feature]));
    const key = stimulusKey(valuesOf(row, features));
    if (lacking) fault(at, `stimulus ${at + 1} needs a number for "${lacking}".`);
    else if (row.category !== 0 && row.category !== 1 && row.category !== null) {
      fault(at, `stimulus ${at + 1} needs a category: 0, 1, or null if it gets no feedback.`);
    } else if (seen.has(key))
      fault(at, `stimuli ${seen.get(key)} and ${at + 1} have the same features. List each once.`);
    seen.set(key, at + 1);
  }
}

function valuesOf(row: StimulusRow, features: string[]): number[] {
  return features.map((feature) => Number(row[feature]));
}

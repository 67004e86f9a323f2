import { sha256 } from "../../../common/digest.ts";
import { groupBy, once } from "../../../common/lists.ts";
import { countOf } from "../../../common/words.ts";
import { sum } from "../../../stats/describe.ts";
import type { TrialDesign } from "../session.ts";
import { type Designs, describeLengths, OTHER_STIMULI, wrongLength } from "./designs.ts";

/** What the participants in the data went through. */
export function observedDesigns(designs: TrialDesign[]): Designs {
  const lengths = [...new Set(designs.map(({ shown }) => shown.length))].sort((a, b) => a - b);
  const byTable = groupBy(designs, ({ stimuli }) => stimuli.id);
  const known = once(() => new Set(designs.flatMap(aspectsOf)));
  return {
    longest: lengths[lengths.length - 1],
    stimulusSets: [...byTable.values()].map(([{ stimuli }]) => stimuli),
    listedTrials: designs.some(({ shift }) => shift) ? undefined : sum(designs.map(({ shown }) => shown.length)),
    description:
      `Each simulated participant goes through a session from the data, which hold ` +
      `${countOf(designs.length, "distinct session")} of ${describeLengths(lengths)} trials.`,
    draw: (random) => designs[random.below(designs.length)],
    labelled: ({ id }) => byTable.get(id) ?? [],
    outside(design) {
      if (!lengths.includes(design.shown.length)) return wrongLength(design, lengths);
      const differences = [
        OTHER_STIMULI,
        "has an order of stimuli that no participant in the training had",
        "has feedback that no participant in the training had with that order",
        "has another pattern of missed responses than the participant in the training with that order",
      ];
      return differences[aspectsOf(design).findIndex((aspect) => !known().has(aspect))];
    },
  };
}

/** Ever more of a design: its stimuli, then their order, the feedback and the missed responses. */
function aspectsOf({ stimuli, shown, category, missed }: TrialDesign): string[] {
  const parts = [stimuli.id, shown.join(), category.join(), missed?.map(Number).join("")];
  return parts.map((_, last) => sha256(parts.slice(0, last + 1).join("|")));
}

import { defineWorkerJob } from "../engine/job.ts";
import type { Participant } from "../experiment/data-set.ts";
import type { Rivals } from "../inference/classifier/classifier.ts";
import { FLAG_LEVEL, oddityOf } from "../inference/screening/screen.ts";
import { openStudy } from "../models/study.ts";
import type { Support } from "./support.ts";

interface Input extends Rivals {
  participants: Participant[];
  supports: Support[];
}

/** Probabilities sum to 1 even for responses that no candidate explains, so those are flagged. */
export const screeningJob = defineWorkerJob(import.meta.url, "screen", async (input: Input): Promise<Support[]> => {
  const studies = await Promise.all(Object.values(input.candidates).map(openStudy));
  return input.supports.map((support, person) => {
    const { data } = input.participants[person];
    // A few counts can be rare under every prior and yet sound, and their exact evidences are right regardless.
    if (support.se && data.kind !== "trials") return support;
    const oddities = studies.map((study) => oddityOf(study, input.seed, data));
    if (oddities.some(({ pValue }) => pValue > FLAG_LEVEL)) return support;
    const flag = `responses that every candidate could hardly have produced: ${oddities[0].what}`;
    return { ...support, flag: support.flag ? `${flag}; ${support.flag}` : flag };
  });
});

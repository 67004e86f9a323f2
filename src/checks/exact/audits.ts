import { defineJob } from "../../engine/job.ts";
import { type Task, task } from "../../engine/task.ts";
import type { Participant } from "../../experiment/data-set.ts";
import { type FitRecipe, fitJob } from "../../inference/fit.ts";
import { methodNamed } from "../../inference/list.ts";
import type { Fit, Gap } from "../../inference/method.ts";
import { type Audit, audited } from "../../workflow/audit/audit.ts";
import { simulateJob } from "../../workflow/simulate.ts";
import type { Workflow } from "../../workflow/workflow.ts";

export interface Audited {
  id: string;
  isReal: boolean;
  /** Whether the run reports the exact fit in place of the network's. */
  isReplaced: boolean;
  gap: Gap;
}

/** The audits of the real participants, and of simulated ones to make up the number. */
export function auditsOf(workflow: Workflow): Task<Audited[]> {
  const { sample, posterior, audit } = workflow;
  const real = sample.source === "file" ? { participants: sample.participants, fits: posterior } : undefined;
  return task(auditsJob, "Audit the network", { ...workflow.fitting(), audit: audit as Audit, real });
}

type Input = FitRecipe & {
  audit: Audit;
  real?: { participants: Participant[]; fits: Fit[] };
};

const FEWEST = 10;
/** The simulated cases are the riskiest of this many times as many. */
const CHOICE = 4;

const auditsJob = defineJob<Input, Audited[]>(import.meta.url, "audits", async ({ audit, real, ...input }, context) => {
  const audits = real ? withGaps(real.participants, real.fits, true) : [];
  // A method that takes many data sets at a time is cheap enough to test on that many.
  const count = Math.max(FEWEST, audit.participants, methodNamed(audit.exact.method).batchSize) - audits.length;
  if (count <= 0) return audits;
  const drawn = await simulateJob.run({ ...input, stream: "audit", count: CHOICE * count }, context);
  const participants = drawn.map((participant) => ({ ...participant, id: `simulated ${participant.id}` }));
  const fitting = { ...input, participants, stream: "audit" };
  const oneRound = { ...audit, participants: count, max_participants: count };
  const fits = await audited(fitting, await fitJob.run(fitting, context), oneRound, context);
  return [...audits, ...withGaps(participants, fits, false)];
});

function withGaps(participants: Participant[], fits: Fit[], isReal: boolean): Audited[] {
  return fits.flatMap(({ gap, method }, person) =>
    gap ? [{ id: participants[person].id, isReal, isReplaced: isReal && method === gap.method, gap }] : [],
  );
}

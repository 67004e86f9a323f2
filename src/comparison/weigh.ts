import { defineJob } from "../engine/job.ts";
import { type Lazy, type Task, task } from "../engine/task.ts";
import type { Participant } from "../experiment/data-set.ts";
import { classifyJob, type Rivals, trainClassifier } from "../inference/classifier/classifier.ts";
import type { Fit, Method } from "../inference/method.ts";
import { quadrature } from "../inference/quadrature/method.ts";
import type { TrainedNetwork } from "../networks/trained.ts";
import type { Comparison, FitOptions, Workflow } from "../workflow/workflow.ts";
import type { Field, Support } from "./support.ts";

export type Participants = Participant[] | Task<Participant[]>;
export type WeighOptions = Pick<FitOptions, "title" | "stream" | "draws">;

/** For fits whose posterior draws nothing reads. */
export const FEWEST_DRAWS = 10;

export function isAmortized({ candidates }: Comparison): boolean {
  return candidates.some(({ workflow }) => workflow.method.train);
}

export function fieldOf({ candidates }: Comparison): Field {
  return { names: candidates.map(({ name }) => name), priors: candidates.map(({ prior }) => prior) };
}

/** One candidate whose method is a network is enough to leave the weighing of all to a classifier. */
export function classifierOf(comparison: Comparison): Task<TrainedNetwork> | undefined {
  const trainer = comparison.candidates.find(({ workflow }) => workflow.method.train);
  return trainer && trainClassifier(rivalsOf(comparison), trainer.workflow.analysis);
}

/** The support for each candidate in each data set, by the spec's own method. */
export function weigh(comparison: Comparison, participants: Participants, options: WeighOptions): Task<Support[]> {
  return weighWith(classifierOf(comparison), comparison, participants, options);
}

/** With this classifier, or exactly if there is none. */
export function weighWith(
  trained: Lazy<TrainedNetwork> | undefined,
  comparison: Comparison,
  participants: Participants,
  options: WeighOptions,
): Task<Support[]> {
  if (!trained) return weighExactly(comparison, participants, options);
  return task(classifyJob, options.title, { ...rivalsOf(comparison), trained, participants });
}

/** Why there are no exact evidences, as a clause. */
export function lacksEvidence({ candidates }: Comparison): string | undefined {
  const lacking = candidates.find(({ workflow }) => !workflow.exactMethod);
  return lacking && `needs every candidate's exact evidence, but ${lacking.name} gives only a simulator`;
}

export function weighExactly(
  comparison: Comparison,
  participants: Participants,
  options: WeighOptions,
): Task<Support[]> {
  const fits = exactFits(comparison, participants, options);
  return task(fromFits, `${options.title}: collect the evidences`, { names: fieldOf(comparison).names, fits });
}

/** Each candidate's fits, by its position. */
export function exactFits(
  { candidates }: Comparison,
  participants: Participants,
  { title, stream, draws }: WeighOptions,
  methodOf = (workflow: Workflow): Method | undefined => workflow.exactMethod,
): Record<number, Task<Fit[]>> {
  const fits = candidates.map(({ name, workflow }, position) => {
    const method = methodOf(workflow);
    return workflow.fit(participants, {
      method,
      title: `${title}: ${name}`,
      // Streams of their own make the candidates' Monte Carlo errors independent.
      stream: `${stream} ${position}`,
      // Quadrature gets its evidence and predictions from the grid, and the other methods from their draws.
      draws: method === quadrature ? FEWEST_DRAWS : draws,
    });
  });
  return { ...fits };
}

export function rivalsOf({ candidates }: Comparison): Rivals {
  const setups = candidates.map(({ workflow }) => workflow.setup);
  return { seed: setups[0].seed, candidates: { ...setups } };
}

const fromFits = defineJob(
  import.meta.url,
  "collect evidences",
  async (input: { names: string[]; fits: Record<number, Fit[]> }) => {
    const byModel = Object.values(input.fits);
    return byModel[0].map((_, person): Support => {
      const fits = byModel.map((own) => own[person]);
      const evidences = fits.map(({ evidence, method }, model) => {
        if (evidence) return evidence;
        throw new Error(`${method} gave no evidence for ${input.names[model]}. Choose another inference.method.`);
      });
      const flags = fits.flatMap(({ flag }, model) => (flag ? `${input.names[model]}: ${flag}` : []));
      return {
        logEvidence: evidences.map(({ log }) => log),
        se: evidences.map(({ se }) => se),
        flag: flags.join("; ") || undefined,
      };
    });
  },
);

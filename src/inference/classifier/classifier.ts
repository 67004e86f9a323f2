import { chunksOf } from "../../common/lists.ts";
import { defineJob, defineRoutine, type JobContext, type WorkContext } from "../../engine/job.ts";
import type { Task } from "../../engine/task.ts";
import type { Participant } from "../../experiment/data-set.ts";
import type { Setup } from "../../models/model.ts";
import { openStudy, type Study } from "../../models/study.ts";
import type { Encodings, ExampleSource } from "../../networks/examples.ts";
import { classify, type TrainedNetwork } from "../../networks/trained.ts";
import { defineTraining } from "../../networks/training/train.ts";
import { simulationBudget } from "../npe/budget.ts";
import { encodingsOf } from "../npe/npe.ts";
import type { LearningSettings } from "../npe/settings.ts";

/** The models that a classifier tells apart, by their position. Their names and priors do not affect it. */
export interface Rivals {
  seed: number;
  candidates: Record<number, Setup>;
}

interface Request extends Rivals {
  trained: TrainedNetwork;
  participants: Participant[];
}

const BATCH_SIZE = 500;

const train = defineTraining(import.meta.url, async (rivals: Rivals) => examplesOf(await studiesOf(rivals)));

/** It sees every model equally often, so its log probabilities are log evidences up to a constant. */
export function trainClassifier(rivals: Rivals, { architecture, training }: LearningSettings): Task<TrainedNetwork> {
  const plan = { summary: architecture.summary, head: { type: "classifier" }, training };
  return train("Train the classifier", rivals, { ...plan, budget: simulationBudget(rivals.candidates[0]) });
}

const classifyBatch = defineRoutine(import.meta.url, "classify", async (request: Request, { backend }: WorkContext) => {
  const dataSets = request.participants.map(({ data }) => data);
  const answers = await classify(request.trained, sharedEncodings(await studiesOf(request)), dataSets, backend);
  return answers.map((logEvidence) => ({ logEvidence }));
});

export const classifyJob = defineJob(import.meta.url, "classify", async (request: Request, context: JobContext) => {
  const batches = chunksOf(request.participants, BATCH_SIZE).map((participants) => ({ ...request, participants }));
  return (await context.map(classifyBatch, batches, { total: request.participants.length, unit: "data sets" })).flat();
});

function studiesOf({ candidates }: Rivals): Promise<Study[]> {
  return Promise.all(Object.values(candidates).map(openStudy));
}

function examplesOf(studies: Study[]): ExampleSource {
  const targets = studies.map((_, truth) => studies.map((_, model) => Number(model === truth)));
  return {
    ...sharedEncodings(studies),
    targets: studies.length,
    draw(random) {
      const truth = random.below(studies.length);
      const { model, experiment, prior } = studies[truth];
      return {
        data: model.simulate(prior.draw(random), experiment.drawDesign(random), random),
        target: targets[truth],
      };
    },
  };
}

/** Every candidate's data are encoded alike, or the encoding itself would give the answer away. */
function sharedEncodings(studies: Study[]): Encodings {
  return encodingsOf(studies.find(({ model }) => model.features) ?? studies[0], "broad");
}

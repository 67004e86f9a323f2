import type { Setup } from "../../models/model.ts";
import { openStudy, type Study } from "../../models/study.ts";
import type { Encodings, ExampleSource } from "../../networks/examples.ts";
import { loadNetwork, saveNetwork } from "../../networks/storage.ts";
import { answer, type TrainedNetwork } from "../../networks/trained.ts";
import { defineTraining } from "../../networks/training/train.ts";
import type { Method } from "../method.ts";
import { simulationBudget } from "./budget.ts";

const trainPosterior = defineTraining(import.meta.url, async (setup: Setup) => examplesOf(await openStudy(setup)));

/** Neural posterior estimation. The network sees parameters as normal scores, so its draws lie inside the prior. */
export const npe: Method<Record<string, unknown>, TrainedNetwork> = {
  name: "npe",
  exact: false,
  batchSize: 100,
  unavailable: () => undefined,
  train: (setup, { architecture: { summary, posterior }, training }) =>
    trainPosterior("Train the network", setup, { summary, head: posterior, training, budget: simulationBudget(setup) }),
  storage: { save: saveNetwork, load: loadNetwork },
  createFitter:
    ({ study, trained }, { backend }) =>
    async (batch, draws) => {
      const { free } = study.prior;
      const answers = await answer(trained, { encodings: encodingsOf(study), batch, draws }, backend);
      return answers.map((scores) => ({
        method: "npe",
        draws: free.map((parameter, index) => {
          const values = new Float64Array(draws);
          for (let draw = 0; draw < draws; draw++)
            values[draw] = parameter.fromNormal(scores[draw * free.length + index]);
          return values;
        }),
      }));
    },
};

function examplesOf(study: Study): ExampleSource {
  const { model, experiment, prior } = study;
  return {
    ...encodingsOf(study),
    targets: prior.free.length,
    draw(random) {
      const target = prior.free.map(() => random.normal());
      const values = prior.valuesAt(prior.free.map((parameter, index) => parameter.fromNormal(target[index])));
      return { data: model.simulate(values, experiment.drawDesign(random), random), target };
    },
  };
}

export function encodingsOf({ model, experiment }: Study): Encodings {
  return {
    features: () => model.features?.() ?? experiment.features(),
    sequence: () => experiment.sequence(),
    set: experiment.set?.bind(experiment),
  };
}

import type { FeatureScope, Setup } from "../../models/model.ts";
import { openStudy, type Study } from "../../models/study.ts";
import type { Encodings, ExampleSource } from "../../networks/examples.ts";
import { loadNetwork, saveNetwork } from "../../networks/storage.ts";
import { answer, FORMAT, type TrainedNetwork } from "../../networks/trained.ts";
import { defineTraining } from "../../networks/training/train.ts";
import type { Method } from "../method.ts";
import { posteriorBudget } from "./budget.ts";
import { emphasised } from "./emphasis.ts";

const trainPosterior = defineTraining(import.meta.url, async (setup: Setup & { emphasis: boolean }) => {
  const study = await openStudy(setup);
  const { lifelikeness } = study.model;
  return setup.emphasis && lifelikeness ? emphasised(examplesOf(study), lifelikeness, setup.seed) : examplesOf(study);
});

/** Neural posterior estimation. The network sees parameters as normal scores, so its draws lie inside the prior. */
export const npe: Method<Record<string, unknown>, TrainedNetwork> = {
  name: "npe",
  exact: false,
  batchSize: 100,
  unavailable: () => undefined,
  train: (setup, { architecture: { summary, posterior }, training }, study) =>
    trainPosterior(
      "Train the network",
      { ...setup, emphasis: training.mode === "online" },
      { summary, head: posterior, training, budget: posteriorBudget(setup, study) },
    ),
  storage: { save: saveNetwork, load: loadNetwork },
  createFitter:
    ({ study, trained }, { backend }) =>
    async (batch, draws) => {
      const { free } = study.prior;
      const { format } = trained;
      // Posteriors of format 1 were trained on the broad inputs.
      const encodings = encodingsOf(study, format === 1 ? "broad" : "narrow", format < FORMAT ? format : undefined);
      const answers = await answer(trained, { encodings, batch, draws }, backend);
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
    ...encodingsOf(study, "narrow"),
    targets: prior.free.length,
    draw(random) {
      const target = prior.free.map(() => random.normal());
      const values = prior.valuesAt(prior.free.map((parameter, index) => parameter.fromNormal(target[index])));
      return { data: model.simulate(values, experiment.drawDesign(random), random), target };
    },
  };
}

export function encodingsOf({ model, experiment }: Study, scope: FeatureScope, format?: number): Encodings {
  return {
    features: () => model.features?.(scope, format) ?? experiment.features(),
    sequence: () => experiment.sequence(),
    set: experiment.set?.bind(experiment),
  };
}

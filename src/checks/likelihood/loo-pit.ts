import { countOf } from "../../common/words.ts";
import type { Trials } from "../../experiment/data-set.ts";
import { chart } from "../../findings/charts/chart.ts";
import { modelDefinition } from "../../models/study.ts";
import { randomStream } from "../../stats/random.ts";
import { runUniformity } from "../../stats/uniformity.ts";
import { defineCheck, type Judged } from "../check.ts";
import { checkUniformity, ecdfPanel, faultOf } from "../general/ranks.ts";
import { needsLikelihood } from "./applies.ts";
import { type Predicted, predictedSample } from "./left-out.ts";

type Input = Predicted & { seed: number };

export const looPit = defineCheck<Input>(import.meta.url, {
  name: "loo_pit",
  title: "Calibration of the predictions",
  quick: false,
  inapplicable: (workflow) =>
    modelDefinition(workflow.setup.model.type).paradigm.name === "categorization"
      ? needsLikelihood(workflow)
      : "needs categorization trials, and this model describes counts",
  input: (workflow) => ({ ...predictedSample(workflow), seed: workflow.setup.seed }),
  run: runLooPit,
});

const BINS = 100;
/** The exact band costs more than its trials, and beyond this many it is far inside the verdict's tolerance. */
const MOST_TESTED = 20_000;

const FAULTS = {
  "too high": "expects response 1 too often",
  "too low": "expects response 1 too rarely",
  "too narrow": "is too sure of its predictions",
  "too wide": "is too unsure of its predictions",
};

export function runLooPit({ participants, leftOut, seed }: Input): Judged {
  const values = participants.flatMap(({ id, data }, person) => {
    const random = randomStream(seed, "loo_pit", id);
    return leftOut[person].map(({ trial, elpd }) => {
      const response = (data as Trials).response[trial - 1];
      const chance = Math.exp(elpd) || 0;
      const within = chance * random.uniform();
      return {
        id,
        trial,
        response,
        ...(response === 1 ? { p: chance, pit: 1 - within } : { p: 1 - chance, pit: within }),
      };
    });
  });
  const ranks = values.map(({ pit }) => Math.min(BINS - 1, Math.floor(pit * BINS)));
  const tested = randomStream(seed, "loo_pit").shuffle(ranks).slice(0, MOST_TESTED);
  const test = { name: "", ...runUniformity(tested, BINS - 1) };
  const { verdict } = checkUniformity([test]);
  const over = `Over ${countOf(tested.length, "trial")}`;
  const message =
    verdict === "pass"
      ? `${over}, responses come about as often as the model predicts from the other trials.`
      : `${over}, the model ${FAULTS[faultOf(test)]}; try other rules or another model.`;
  const caption =
    "Where each response falls in its leave-one-out prediction, as the departure of those places from uniform. If the predictions are calibrated, the whole line stays in the grey band at least 95% of the time.";
  return {
    verdict: { verdict, message },
    tables: [
      {
        name: "loo_pit",
        columns: ["subject", "trial", "response", "p_response", "pit"],
        rows: values.map(({ id, trial, response, p, pit }) => [id, trial, response, p, pit]),
      },
    ],
    figures: [{ name: "loo_pit", caption, chart: chart(ecdfPanel(test, "LOO-PIT")) }],
  };
}

import { countOf } from "../../common/words.ts";
import { fieldOf } from "../../comparison/weigh.ts";
import type { Participant } from "../../experiment/data-set.ts";
import type { Profile } from "../../experiment/experiment.ts";
import { named } from "../../experiment/naming.ts";
import { DENSITY_AXIS } from "../../findings/charts/axes.ts";
import { chart, type Panel } from "../../findings/charts/chart.ts";
import { density } from "../../findings/charts/distributions.ts";
import type { Setup } from "../../models/model.ts";
import { openStudy } from "../../models/study.ts";
import { misfitTest, predictiveBands } from "../../stats/predictive.ts";
import type { Comparison } from "../../workflow/workflow.ts";
import { defineCheck, type Judged } from "../check.ts";
import { measureInWords, predictionPanel, predictionTable } from "../general/bands.ts";
import { checkAgainstData, checkSpread } from "../general/prior-predictive.ts";

const SIMULATIONS = 2000;
const MOST_PANELS = 12;

interface Input {
  names: string[];
  simulated: Record<number, Participant[]>;
  participants: Participant[];
}

export const candidatesPredictive = defineCheck<Input & { setup: Setup }, undefined, Comparison>(import.meta.url, {
  name: "prior_predictive",
  title: "What each model expects",
  quick: true,
  input(comparison) {
    const { candidates, sample } = comparison;
    const simulated = candidates.map(({ name, workflow }, model) =>
      workflow.simulate(`Simulate from the priors: ${name}`, `prior_predictive ${model}`, SIMULATIONS),
    );
    const participants = sample.source === "demo" ? [] : sample.participants;
    return {
      setup: candidates[0].workflow.setup,
      names: fieldOf(comparison).names,
      simulated: { ...simulated },
      participants,
    };
  },
  run: async (input) => judgePredictions((await openStudy(input.setup)).experiment.profile, input),
});

/** Model probabilities sum to 1 even for data that no candidate can produce, so this is where such data show. */
export function judgePredictions(profile: Profile, { names, simulated, participants }: Input): Judged {
  const profiles = Object.values(simulated).map((own) => own.map(({ data }) => profile.of(data)));
  const bands = profiles.map(predictiveBands);
  const misfits = profiles.map(misfitTest);
  const tested = participants.map((participant) => ({
    ...named(participant),
    pValue: Math.max(...misfits.map((misfit) => misfit(profile.of(participant.data)))),
  }));
  const tables = bands.map((own) => predictionTable("prior_predictive_curves", profile, { bands: own }));
  const ratePanel = (label: string, at: number): Panel => {
    const x = { title: `Rate of "${label}"`, domain: [0, 1] } as const;
    const ratesOf = (model: number): number[] => profiles[model].map((rates) => rates[at]).filter(Number.isFinite);
    return { x, y: DENSITY_AXIS, layers: names.flatMap((series, model) => density(ratesOf(model), x, { series })) };
  };
  return {
    verdict:
      tested.length > 0 ? checkAgainstData(tested, profile) : checkSpread(predictiveBands(profiles.flat()), profile),
    tables: [
      {
        name: tables[0].name,
        columns: ["model", ...tables[0].columns],
        rows: tables.flatMap(({ rows }, model) => rows.map((row) => [names[model], ...row])),
      },
    ],
    figures: [
      {
        name: "prior_predictive",
        caption: `The ${measureInWords(profile)} in ${countOf(profiles[0].length, "data set")} simulated from each model's priors. The more the models differ here, the easier they are to tell apart.`,
        chart:
          profile.labels && profile.labels.length <= MOST_PANELS
            ? chart(profile.labels.map(ratePanel), { legend: "Model" })
            : chart(names.map((name, model) => predictionPanel(profile, { bands: bands[model] }, name))),
      },
    ],
  };
}

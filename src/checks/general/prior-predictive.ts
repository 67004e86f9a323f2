import { countOf, listOf } from "../../common/words.ts";
import type { Participant } from "../../experiment/data-set.ts";
import type { Profile } from "../../experiment/experiment.ts";
import { named, unitOf } from "../../experiment/naming.ts";
import { DENSITY_AXIS, parameterAxis } from "../../findings/charts/axes.ts";
import { chart } from "../../findings/charts/chart.ts";
import { exactDensity, extent } from "../../findings/charts/distributions.ts";
import type { Figure, Verdict } from "../../findings/findings.ts";
import type { Setup } from "../../models/model.ts";
import type { FreeParameter } from "../../models/prior.ts";
import { openStudy, type Study } from "../../models/study.ts";
import { meanProfile, misfitTest, predictiveBands } from "../../stats/predictive.ts";
import { defineCheck, type Judged } from "../check.ts";
import { measureInWords, predictionPanel, predictionTable } from "./bands.ts";
import { checkOutliers, type Tested } from "./outliers.ts";
import { pairsChart } from "./pairs.ts";

const SIMULATIONS = 1000;

export const priorPredictive = defineCheck<Setup & { simulated: Participant[]; participants: Participant[] }>(
  import.meta.url,
  {
    name: "prior_predictive",
    title: "What the priors expect",
    quick: true,
    input: (workflow) => ({
      ...workflow.setup,
      simulated: workflow.simulate("Simulate from the priors", "prior_predictive", SIMULATIONS),
      participants: workflow.sample.source === "demo" ? [] : workflow.sample.participants,
    }),
    run: async (input) => runPriorPredictive(await openStudy(input), input.simulated, input.participants),
  },
);

export function runPriorPredictive(
  { experiment: { profile }, prior }: Study,
  simulated: Participant[],
  participants: Participant[],
): Judged {
  const profiles = simulated.map(({ data }) => profile.of(data));
  const bands = predictiveBands(profiles);
  const misfit = misfitTest(profiles);
  const observed = participants.map(({ data }) => profile.of(data));
  const tested = participants.map((participant, person) => ({
    ...named(participant),
    pValue: misfit(observed[person]),
  }));
  return {
    verdict: tested.length > 0 ? checkAgainstData(tested, profile) : checkSpread(bands, profile),
    tables: [predictionTable("prior_predictive_curves", profile, { bands })],
    figures: [
      {
        name: "prior_predictive",
        caption: `The ${measureInWords(profile)} of ${countOf(simulated.length, unitOf(named(simulated[0])))} simulated from the priors, before any data are seen. The bands should hold everything that you would find plausible in this task, and little else.${observed.length > 1 ? " Observed is the mean of your participants." : ""}`,
        chart: chart(predictionPanel(profile, { bands, observed: meanProfile(observed) })),
      },
      priorFigure(prior.free, simulated),
    ],
  };
}

export function checkAgainstData(tested: Tested[], profile: Profile): Verdict {
  const { verdict, who } = checkOutliers(tested);
  const message =
    verdict === "pass"
      ? `The priors can produce the ${measureInWords(profile)} that these data show.`
      : `The priors hardly ever produce a ${measureInWords(profile)} like that of ${who}; widen the priors, or make sure that responses are coded the right way round.`;
  return { verdict, message };
}

const NARROWEST = 0.01;

export function checkSpread(bands: number[][], profile: Profile): Verdict {
  const measured = bands
    .map((quantiles, at) => ({ label: profile.labels?.[at], low: quantiles[0], high: quantiles[4] }))
    .filter(({ low }) => !Number.isNaN(low));
  if (measured.length === 0)
    return { verdict: "warn", message: `The task has no ${measureInWords(profile)} to predict.` };
  const shown = profile.labels ? measured.slice(0, 4) : measured.slice(-1);
  const ranges = listOf(
    shown.map(
      ({ label, low, high }) =>
        `${label ? `a "${label}" rate` : `a final ${measureInWords(profile)}`} of ${low.toFixed(2)} to ${high.toFixed(2)}`,
    ),
  );
  if (measured.some(({ low, high }) => high - low >= NARROWEST)) {
    return {
      verdict: "pass",
      message: `Under the priors, 90% of participants have ${ranges}; ask yourself whether that is plausible.`,
    };
  }
  return {
    verdict: "fail",
    message: `Under the priors nearly everyone behaves alike, with ${ranges}; widen the priors.`,
  };
}

function priorFigure(free: FreeParameter[], simulated: Participant[]): Figure {
  const draws = free.map(({ name }) => simulated.map(({ truth = {} }) => truth[name]));
  if (free.length > 1) {
    const caption = "Draws from the priors, for each pair of parameters.";
    return { name: "prior_pairs", caption, chart: pairsChart(free, [{ draws, style: {} }]) };
  }
  const x = parameterAxis(free[0], extent(draws[0]));
  const layers = exactDensity(free[0].distribution, x);
  return { name: "prior_pairs", caption: "The prior.", chart: chart({ x, y: DENSITY_AXIS, layers }) };
}

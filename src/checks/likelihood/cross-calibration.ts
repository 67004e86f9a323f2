import type { Static } from "@sinclair/typebox";
import { choice, section } from "../../common/schema.ts";
import { countOf, percent } from "../../common/words.ts";
import type { Participant } from "../../experiment/data-set.ts";
import type { Fit } from "../../inference/method.ts";
import { quadrature } from "../../inference/quadrature/method.ts";
import { covers90, mean } from "../../stats/describe.ts";
import { randomStream } from "../../stats/random.ts";
import { rankAmong, runUniformity } from "../../stats/uniformity.ts";
import type { Workflow } from "../../workflow/workflow.ts";
import { defineCheck, type Judged } from "../check.ts";
import { checkUniformity, faultOf, rankFigures } from "../general/ranks.ts";
import { FILTER_KEYS, FOLDED_NOTE, needsMixture, sideBySide } from "./side-by-side.ts";

const SETTINGS = section("The procedure of SBC, on data from another model.", {
  generator: choice(["rule_filter", "per_subject", "per_trial"], {
    default: "rule_filter",
    description: "What makes the data: the rule filter, or this rule set under the named mixing.",
  }),
  ...FILTER_KEYS,
});

type Settings = Static<typeof SETTINGS>;

interface Input extends Pick<Settings, "generator"> {
  seed: number;
  testSets: Participant[];
  fits: Fit[];
}

export const crossCalibration = defineCheck<Input, Settings>(import.meta.url, {
  name: "cross_calibration",
  title: "Calibration on another model's data",
  settings: SETTINGS,
  quick: false,
  inapplicable: needsMixture,
  async input(workflow, settings) {
    const { test_sets, test_draws: draws } = workflow.analysis.validation;
    const { source, mixture } = await modelsOf(workflow, settings);
    const testSets = source.simulate("Simulate another model's data", "cross", test_sets);
    const options = { title: "Fit another model's data", stream: "cross", draws, method: quadrature };
    return { seed: workflow.setup.seed, generator: settings.generator, testSets, fits: mixture.fit(testSets, options) };
  },
  run: runCrossCalibration,
});

async function modelsOf(
  workflow: Workflow,
  { generator, ...priors }: Settings,
): Promise<Record<"source" | "mixture", Workflow>> {
  if (generator !== "rule_filter") {
    return {
      source: await workflow.variant({ model: { ...workflow.analysis.model, mixing: generator } }),
      mixture: workflow,
    };
  }
  const { filter, mixture } = await sideBySide(workflow, priors);
  return { source: filter, mixture };
}

function runCrossCalibration({ seed, generator, testSets, fits }: Input): Judged {
  const random = randomStream(seed, "cross_calibration");
  const sets = testSets.map(({ truth = {} }, at) => {
    const [draws] = fits[at].draws;
    return {
      truth: truth.eps,
      rank: rankAmong(draws, truth.eps, random),
      covered: covers90(draws, truth.eps),
    };
  });
  const test = {
    name: "eps",
    ...runUniformity(
      sets.map(({ rank }) => rank),
      fits[0].draws[0].length,
    ),
  };
  const { verdict } = checkUniformity([test]);
  const isFilter = generator === "rule_filter";
  const on = `On ${countOf(sets.length, "data set")} from ${isFilter ? "the rule filter" : `${generator} mixing`} (so this is not SBC)`;
  const coverage = `90% intervals hold the true eps ${percent(mean(sets.map(({ covered }) => covered)))} of the time`;
  const advice = isFilter
    ? "do not read the mixture's eps as a learner's error rate"
    : `fit such data with model.mixing: ${generator}`;
  const message =
    verdict === "pass"
      ? `${on}, ${coverage}, as they should.`
      : `${on}, the posterior is ${verdict === "warn" ? "a little " : ""}${faultOf(test)}, and ${coverage}; ${advice}.`;
  return {
    // The mixture does not claim to be the filter, so missing the filter's eps is a caution and not a fault.
    verdict: { verdict: isFilter && verdict === "fail" ? "warn" : verdict, message },
    notes: [
      "This is not simulation-based calibration: another model made the data, so uneven ranks show how the two models differ, and say nothing against the sampler.",
      ...(isFilter ? [FOLDED_NOTE] : []),
    ],
    tables: [
      {
        name: "cross_calibration",
        columns: ["parameter", "true_val", "rank", "covered_90"],
        rows: sets.map(({ truth, rank, covered }) => ["eps", truth, rank, covered]),
      },
    ],
    figures: rankFigures([test], { ecdf: "cross_calibration_ecdf", histogram: "cross_calibration_histogram" }),
  };
}

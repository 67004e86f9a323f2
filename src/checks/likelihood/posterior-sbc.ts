import { countOf, listOf } from "../../common/words.ts";
import { task } from "../../engine/task.ts";
import { nuts } from "../../inference/nuts/method.ts";
import { quadrature } from "../../inference/quadrature/method.ts";
import { runUniformity } from "../../stats/uniformity.ts";
import { defineCheck, type Judged } from "../check.ts";
import { checkUniformity, faultOf, rankFigures } from "../general/ranks.ts";
import { needsLikelihood } from "./applies.ts";
import { ranksJob } from "./replicates.ts";

interface Input {
  names: string[];
  draws: number;
  /** For each replicate, the rank of each parameter. */
  ranks: number[][];
}

export const posteriorSbc = defineCheck<Input>(import.meta.url, {
  name: "posterior_sbc",
  title: "Calibration near the participants' values",
  quick: false,
  inapplicable: (workflow) =>
    needsLikelihood(workflow) ??
    ([nuts, quadrature].includes(workflow.method) ? undefined : "needs inference.method: nuts or quadrature"),
  input(workflow) {
    const { test_sets: count, test_draws: draws } = workflow.analysis.validation;
    const sample = { participants: workflow.sample.participants, fits: workflow.posterior };
    const ranks = task(ranksJob, "Refit with a second data set", { ...workflow.fitting({ draws }), ...sample, count });
    return { names: workflow.study.prior.free.map(({ name }) => name), draws, ranks };
  },
  run: runPosteriorSbc,
});

export function runPosteriorSbc({ names, draws, ranks }: Input): Judged {
  const tests = names.map((name, at) => ({
    name,
    ...runUniformity(
      ranks.map((of) => of[at]),
      draws,
    ),
  }));
  const { verdict, culprits } = checkUniformity(tests);
  const over = `Over ${countOf(ranks.length, "replicate")} of the participants`;
  const faults = listOf(culprits.map((test) => `${faultOf(test)} for ${test.name}`));
  const message =
    verdict === "pass"
      ? `${over}, the values behind them rank among the posterior draws as they should.`
      : `${over}, the updated posterior is ${faults}; run longer chains, and make sure that the model's simulator and likelihood agree.`;
  return {
    verdict: { verdict, message },
    notes: [
      "Each replicate draws values from a participant's posterior, simulates a second data set from them, and ranks them in the posterior given both data sets.",
    ],
    tables: [
      {
        name: "posterior_sbc_ranks",
        columns: ["parameter", "rank"],
        rows: names.flatMap((name, at) => ranks.map((of) => [name, of[at]])),
      },
    ],
    figures: rankFigures(tests, { ecdf: "posterior_sbc_ecdf", histogram: "posterior_sbc_histogram" }),
  };
}

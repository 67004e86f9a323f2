import { groupBy } from "../../common/lists.ts";
import { countOf, listOf } from "../../common/words.ts";
import type { Verdict } from "../../findings/findings.ts";
import { defineCheck } from "../check.ts";
import { metricsTable } from "./metrics.ts";
import { checkUniformity, faultOf, rankFigures } from "./ranks.ts";
import { fitsQuickly, namesOf, remedy, type Scorecard, scorecardOf } from "./scorecard.ts";

export const sbc = defineCheck<{ scorecard: Scorecard }>(import.meta.url, {
  name: "sbc",
  title: "Calibration",
  quick: fitsQuickly,
  input: (workflow) => ({ scorecard: scorecardOf(workflow) }),
  run: ({ scorecard }) => ({
    verdict: checkSbc(scorecard),
    notes: [
      "Simulation-based calibration fits simulated participants, whose true values are known, and asks whether the posteriors are as sure as they should be. A method that ignored the data and returned the prior would pass it too, so read it together with the contraction check.",
    ],
    tables: [
      metricsTable(scorecard),
      {
        name: "sbc_ranks",
        columns: ["parameter", "rank"],
        rows: scorecard.parameters.flatMap(({ name, scores }) => scores.map(({ rank }) => [name, rank])),
      },
    ],
    figures: rankFigures(
      scorecard.parameters.map(({ ranks }) => ranks),
      { ecdf: "calibration_ecdf", histogram: "calibration_histogram" },
    ),
  }),
});

export function checkSbc(scorecard: Scorecard): Verdict {
  const { verdict, culprits } = checkUniformity(scorecard.parameters.map(({ ranks }) => ranks));
  const sets = countOf(scorecard.jointRanks.length, "simulated data set");
  const faults = listOf([...groupBy(culprits, faultOf)].map(([fault, tests]) => `${fault} for ${namesOf(tests)}`));
  const message = {
    pass: `Over ${sets}, the true values rank among the posterior draws as they should.`,
    warn: `Over ${sets}, the posterior seems a little ${faults}; if that matters to you, ${remedy(scorecard)}.`,
    fail: `Over ${sets}, the posterior is ${faults}; ${remedy(scorecard)}.`,
  }[verdict];
  return { verdict, message };
}

import { listOf, percent } from "../../common/words.ts";
import { indexOfLargest } from "../../comparison/support.ts";
import { eachSimulation, type Tested, testedOf } from "../../comparison/test-sets.ts";
import { fieldOf, isAmortized } from "../../comparison/weigh.ts";
import { chart } from "../../findings/charts/chart.ts";
import { labels, tiles } from "../../findings/charts/layers.ts";
import type { Verdict } from "../../findings/findings.ts";
import { mean, sum } from "../../stats/describe.ts";
import type { Comparison } from "../../workflow/workflow.ts";
import { defineCheck, type Judged } from "../check.ts";

export const confusion = defineCheck<Tested & { names: string[] }, undefined, Comparison>(import.meta.url, {
  name: "confusion",
  title: "Model recovery",
  quick: isAmortized,
  input: (comparison) => ({ ...testedOf(comparison), names: fieldOf(comparison).names }),
  run: judgeConfusion,
});

/** The chosen model is the one with the highest evidence, so that the result describes the design and not the priors. */
export function judgeConfusion({ names, ...tested }: Tested & { names: string[] }): Judged {
  const counts = names.map(() => names.map(() => 0));
  for (const { truth, support } of eachSimulation(tested)) counts[truth][indexOfLargest(support.logEvidence)]++;
  const cells = counts.flatMap((row, truth) =>
    row.map((count, chosen) => ({ y: names[truth], x: names[chosen], count, value: count / sum(row) })),
  );
  const layers = [
    tiles(cells.map(({ x, y, value }) => ({ x, y, value }))),
    labels(cells.map(({ x, y, value }) => ({ x, y, text: percent(value, 1) }))),
  ];
  const axes = {
    x: { title: "Model with the highest evidence", categories: names },
    y: { title: "True model", categories: names },
  };
  return {
    verdict: verdictOn(counts, names),
    tables: [
      {
        name: "confusion",
        columns: ["true_model", "chosen_model", "count", "share"],
        rows: cells.map(({ x, y, count, value }) => [y, x, count, value]),
      },
    ],
    figures: [
      {
        name: "confusion_matrix",
        caption:
          "For data simulated from each model, how often each model had the highest evidence. The diagonal shows correct recoveries.",
        chart: chart({ ...axes, layers }, { aspect: 0.8, legend: "Share" }),
      },
    ],
  };
}

function verdictOn(counts: number[][], names: string[]): Verdict {
  const recovered = counts.map((row, model) => row[model] / sum(row));
  const accuracy = mean(recovered);
  const se = Math.sqrt(sum(recovered.map((share, model) => (share * (1 - share)) / sum(counts[model])))) / names.length;
  const overall = `${percent(accuracy, 1)} of the time (SE ${percent(se, 1)})`;
  const remedy = "use more trials, or a design on which the models disagree more";
  if (accuracy - 2 * se <= 1 / names.length) {
    return {
      verdict: "fail",
      message: `The true model is chosen ${overall}, which could be chance: ${remedy}, or more validation.test_sets.`,
    };
  }
  const mistaken = names.filter((_, model) => indexOfLargest(counts[model]) !== model);
  if (mistaken.length > 0) {
    return {
      verdict: "warn",
      message: `The true model is chosen ${overall}, but data from ${listOf(mistaken)} more often favour a rival: ${remedy}.`,
    };
  }
  const each = listOf(names.map((name, model) => `${percent(recovered[model], 1)} for ${name}`));
  return { verdict: "pass", message: `The true model is chosen ${overall}: ${each}.` };
}

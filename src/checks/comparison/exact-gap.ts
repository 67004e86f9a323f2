import { percent, withCommas } from "../../common/words.ts";
import { type Field, indexOfLargest, modelProbabilities, type Support } from "../../comparison/support.ts";
import { inProportion, type Tested, testSets } from "../../comparison/test-sets.ts";
import { FEWEST_DRAWS, fieldOf, isAmortized, lacksEvidence, weigh, weighExactly } from "../../comparison/weigh.ts";
import { chart, type Panel } from "../../findings/charts/chart.ts";
import { diagonal, dots } from "../../findings/charts/layers.ts";
import type { Verdict } from "../../findings/findings.ts";
import { quadrature } from "../../inference/quadrature/method.ts";
import { largest, mean, sum } from "../../stats/describe.ts";
import type { Comparison } from "../../workflow/workflow.ts";
import { defineCheck, type Judged } from "../check.ts";

interface Input extends Tested {
  field: Field;
  exact: Support[];
}

/** How many data sets are weighed both ways when that takes sampling, which costs up to seconds each. */
const SAMPLED_SETS = 40;
const MOST_DOTS = 600;
const [CLOSE, FAR] = [0.03, 0.1];

export const exactGap = defineCheck<Input, undefined, Comparison>(import.meta.url, {
  name: "exact_gap",
  title: "The classifier against exact probabilities",
  quick: (comparison) => allowsQuadrature(comparison),
  inapplicable: (comparison) =>
    isAmortized(comparison) ? lacksEvidence(comparison) : "checks a classifier, and this comparison is exact already",
  input(comparison) {
    const { test_sets } = comparison.candidates[0].workflow.analysis.validation;
    const count = allowsQuadrature(comparison) ? test_sets : Math.min(test_sets, SAMPLED_SETS);
    const sets = testSets(comparison, "test", inProportion(comparison, count));
    const options = { title: "Compare on the test data", stream: "test", draws: FEWEST_DRAWS };
    const exact = weighExactly(comparison, sets, { ...options, title: "Weigh the test data exactly" });
    return { field: fieldOf(comparison), sets, supports: weigh(comparison, sets, options), exact };
  },
  run: judgeGap,
});

function allowsQuadrature({ candidates }: Comparison): boolean {
  return candidates.every(({ workflow }) => workflow.exactMethod === quadrature);
}

export function judgeGap({ field, sets, supports, exact }: Input): Judged {
  const pairs = sets.map(({ id, origins }, set) => {
    const [network, truly] = [supports[set], exact[set]].map((support) => modelProbabilities(support, field));
    // Total variation: for two models, the gap in either's probability.
    return {
      id,
      origins,
      network,
      truly,
      gap: sum(network.map((chance, model) => Math.abs(chance - truly[model]))) / 2,
    };
  });
  const cases = pairs.flatMap((pair) => pair.origins.map((truth) => ({ ...pair, truth })));
  const gap = mean(cases.map((one) => one.gap));
  const [accuracy, ceiling] = (["network", "truly"] as const).map((by) =>
    mean(cases.map((one) => Number(indexOfLargest(one[by]) === one.truth))),
  );
  const shown = pairs.filter((_, set) => set % Math.ceil(pairs.length / MOST_DOTS) === 0);
  const panel = (title: string, model: number): Panel => ({
    title,
    x: { title: "Exact probability", domain: [0, 1] },
    y: { title: "The classifier's probability", domain: [0, 1] },
    layers: [
      dots(
        shown.map(({ network, truly }) => ({ x: truly[model], y: network[model] })),
        { size: 3, opacity: 0.5 },
      ),
      diagonal(),
    ],
  });
  return {
    verdict: verdictOn(
      gap,
      `the true model in ${percent(accuracy, 1)} of ${withCommas(cases.length)} data sets, where the exact ones pick it in ${percent(ceiling, 1)}`,
    ),
    tables: [
      {
        name: "exact_gap",
        title: "The classifier against exact probabilities",
        columns: ["mean_gap", "largest_gap", "accuracy", "exact_accuracy", "data_sets"],
        rows: [[gap, largest(pairs.map((pair) => pair.gap)), accuracy, ceiling, cases.length]],
      },
      {
        name: "exact_gap_data",
        columns: ["data_set", "count", "model", "network", "exact"],
        rows: pairs.flatMap(({ id, origins, network, truly }) =>
          field.names.map((name, k) => [id, origins.length, name, network[k], truly[k]]),
        ),
      },
    ],
    figures: [
      {
        name: "exact_gap",
        caption:
          "Each dot is a simulated data set, with a model's probability from the classifier against the exact one. The dots should lie on the diagonal.",
        chart: chart(field.names.map(panel), { aspect: 1 }),
      },
    ],
  };
}

function verdictOn(gap: number, picks: string): Verdict {
  const found = `The classifier's probabilities are ${gap.toFixed(3)} from the exact ones on average, and pick ${picks}`;
  if (gap <= CLOSE) return { verdict: "pass", message: `${found}.` };
  return {
    verdict: gap > FAR ? "fail" : "warn",
    message: `${found}: raise training.simulations, or use an exact inference.method.`,
  };
}

import { type Static, Type } from "@sinclair/typebox";
import { section } from "../../common/schema.ts";
import type { Task } from "../../engine/task.ts";
import { type Axis, parameterAxis } from "../../findings/charts/axes.ts";
import type { Verdict } from "../../findings/findings.ts";
import type { Fit } from "../../inference/method.ts";
import { quadrature } from "../../inference/quadrature/method.ts";
import { correlation, mean, standardError } from "../../stats/describe.ts";
import { defineCheck, type Judged } from "../check.ts";
import { type GridResult, gridFigure, gridResult, gridTable } from "../general/recovery-grid.ts";
import { FILTER_KEYS, FOLDED_NOTE, needsMixture, sideBySide } from "./side-by-side.ts";

const SETTINGS = section("The rule filter's data at chosen error rates, fitted by the mixture.", {
  eps: Type.Array(Type.Number({ minimum: 0, maximum: 0.5 }), {
    minItems: 2,
    maxItems: 50,
    uniqueItems: true,
    default: [0.05, 0.1, 0.15, 0.2, 0.3],
    description: "The filter's error rates.",
  }),
  repeats: Type.Integer({ minimum: 5, maximum: 10_000, default: 50, description: "Data sets for each error rate." }),
  ...FILTER_KEYS,
});

interface Input {
  axis: Axis;
  /** By the filter's error rate. */
  fits: Record<string, Fit[]>;
}

export const crossRecovery = defineCheck<Input, Static<typeof SETTINGS>>(import.meta.url, {
  name: "cross_recovery",
  title: "Recovery of the filter's error rate",
  settings: SETTINGS,
  quick: false,
  inapplicable: needsMixture,
  async input(workflow, { eps: rates, repeats, ...priors }) {
    const { mixture, filter } = await sideBySide(workflow, priors);
    const options = { draws: workflow.analysis.validation.test_draws, method: quadrature };
    const fitsAt = (eps: number): Task<Fit[]> => {
      const stream = `cross ${eps}`;
      const data = filter.simulate(`Simulate the filter at eps ${eps}`, stream, repeats, { eps });
      return mixture.fit(data, { ...options, title: `Fit the filter's data at eps ${eps}`, stream });
    };
    const fits = Object.fromEntries(rates.map((eps) => [eps, fitsAt(eps)]));
    return { axis: parameterAxis(mixture.study.prior.free[0]), fits };
  },
  run: runCrossRecovery,
});

function runCrossRecovery({ axis, fits }: Input): Judged {
  const results = Object.entries(fits)
    .map(([eps, fitted]) =>
      gridResult(
        { parameter: "eps", truth: Number(eps) },
        fitted.map(({ draws }) => draws[0]),
      ),
    )
    .sort((one, other) => one.truth - other.truth);
  const caption =
    "The mixture's average estimate of eps for data from the filter, and the range that holds 90% of the estimates. The distance from the dashed line is what the mixture's lack of learning and its rule set add.";
  return {
    verdict: checkCrossRecovery(results),
    notes: [FOLDED_NOTE],
    tables: [{ ...gridTable(results), name: "cross_recovery", title: "The mixture's estimates of the filter's eps" }],
    figures: [{ ...gridFigure(results, [{ name: "eps", axis }]), name: "cross_recovery", caption }],
  };
}

const TOLERATED_BIAS = 0.03;
const WEAK_CORRELATION = 0.2;

function checkCrossRecovery(results: GridResult[]): Verdict {
  const estimates = results.flatMap(({ means }) => means);
  const r =
    correlation(
      results.flatMap(({ truth, means }) => means.map(() => truth)),
      estimates,
    ) || 0;
  const follow = `the filter's eps (r = ${r.toFixed(2)})`;
  if (r + 1 / Math.sqrt(estimates.length) < WEAK_CORRELATION) {
    const message = `The mixture's estimates do not follow ${follow}; choose rules that are closer to what a learner finds.`;
    return { verdict: "fail", message };
  }
  const excess = ({ truth, means }: GridResult): number => Math.abs(mean(means) - truth) - 2 * standardError(means);
  const worst = results.reduce((one, other) => (excess(other) > excess(one) ? other : one));
  if (excess(worst) <= TOLERATED_BIAS) {
    return { verdict: "pass", message: `The mixture's estimates follow ${follow}, with little bias.` };
  }
  const message = `The mixture's estimates follow ${follow}, but average ${mean(worst.means).toFixed(2)} when it is ${worst.truth}; compare people by them, and do not read them as a learner's error rate.`;
  return { verdict: "warn", message };
}

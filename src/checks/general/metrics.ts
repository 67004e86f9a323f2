import type { Table } from "../../findings/findings.ts";
import { calibrationError, nrmse, posteriorContraction } from "../../stats/calibration.ts";
import type { Scorecard, ScoredParameter } from "./scorecard.ts";

/** metrics.csv. Every check on the test sets gives it, and the report shows it once. */
export function metricsTable({ parameters }: Scorecard): Table {
  const metrics: Record<string, (parameter: ScoredParameter) => number> = {
    NRMSE: ({ scores, prior }) => nrmse(scores, prior),
    "Log Gamma": ({ ranks }) => ranks.logGamma,
    "Calibration Error": ({ scores }) => calibrationError(scores),
    "Posterior Contraction": ({ scores, prior }) => posteriorContraction(scores, prior),
  };
  return {
    name: "metrics",
    title: "Accuracy and calibration on the test data",
    note: "NRMSE is 0 for perfect estimates and 1 for ones no better than the prior. Log Gamma should be above 0, and Calibration Error near 0. Posterior Contraction is the share of the prior's variance that the data remove.",
    columns: ["metric", ...parameters.map(({ unconstrainedName }) => unconstrainedName)],
    rows: Object.entries(metrics).map(([name, metric]) => [name, ...parameters.map(metric)]),
  };
}

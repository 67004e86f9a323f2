import type { Participant } from "../../experiment/data-set.ts";
import type { Table } from "../../findings/findings.ts";
import type { Fit } from "../../inference/method.ts";
import type { JointPrior } from "../../models/prior.ts";
import { mean, quantiles, sd } from "../../stats/describe.ts";

/** One participant's posterior of one parameter. */
export type Summary = Record<(typeof STATISTICS)[number], number>;

const STATISTICS = ["mean", "sd", "q025", "q05", "q50", "q95", "q975"] as const;

export function summarise(draws: ArrayLike<number>): Summary {
  const [q025, q05, q50, q95, q975] = quantiles(draws, [0.025, 0.05, 0.5, 0.95, 0.975]);
  return { mean: mean(draws), sd: sd(draws), q025, q05, q50, q95, q975 };
}

/** summary.csv. A caller that has the `summaries` already, by participant and parameter, can pass them. */
export function summaryTable(
  participants: Participant[],
  fits: Fit[],
  prior: JointPrior,
  summaries = fits.map(({ draws }) => draws.map(summarise)),
): Table {
  const fixed = ["subject", "parameter", ...STATISTICS, "flag", "method"];
  const keptNames = Object.keys(participants[0]?.kept ?? {});
  const rows = participants.flatMap(({ id, kept }, person) =>
    prior.free.map(({ name }, parameter) => [
      id,
      name,
      ...STATISTICS.map((statistic) => summaries[person][parameter][statistic]),
      fits[person].flag,
      fits[person].method,
      ...keptNames.map((column) => kept?.[column]),
    ]),
  );
  const keptColumns = keptNames.map((name) => (fixed.includes(name) ? `data_${name}` : name));
  return { name: "summary", columns: [...fixed, ...keptColumns], rows };
}

/** evidence.csv, unless no fit has any evidence. */
export function evidenceTable(participants: Participant[], fits: Fit[]): Table | undefined {
  if (!fits.some(({ evidence }) => evidence)) return undefined;
  const rows = participants.map(({ id }, person) => [id, fits[person].evidence?.log, fits[person].evidence?.se]);
  return { name: "evidence", columns: ["subject", "log_evidence", "se"], rows };
}

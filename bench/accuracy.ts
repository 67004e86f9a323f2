import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { groupBy } from "../src/common/lists.ts";
import type { Fit } from "../src/inference/method.ts";
import { loadRuns } from "../src/spec/load.ts";
import { workflowsOf } from "../src/spec/resolve/resolve.ts";
import { quantiles } from "../src/stats/describe.ts";
import { gapBetween } from "../src/workflow/audit/gap.ts";
import type { Bench } from "./harness.ts";

export interface Accuracy {
  parameter: string;
  median: number;
  p90: number;
}

/** How far the draws in one file are from the exact ones in another, in exact posterior SDs, over participants. */
export async function accuracyOf(
  bench: Bench,
  spec: string,
  drawsFile: string,
  exactFile: string,
): Promise<Accuracy[]> {
  const [run] = await loadRuns({ files: [bench.spec(spec)] });
  const { free } = workflowsOf(run)[0].study.prior;
  const [fits, exact] = [drawsFile, exactFile].map((file) =>
    readFits(
      bench.path(file),
      free.map(({ name }) => name),
    ),
  );
  const gaps = [...exact].map(([id, fit]) => gapBetween(fits.get(id) as Fit, fit, free));
  return free.map(({ name }, at) => {
    const [median, p90] = quantiles(
      gaps.map(({ parameters }) => parameters[at].distance),
      [0.5, 0.9],
    );
    return { parameter: name, median, p90 };
  });
}

function readFits(file: string, names: string[]): Map<string, Fit> {
  const people = groupBy(
    parse<Record<string, string>>(readFileSync(file), { columns: true }),
    ({ subject }) => subject,
  );
  const fitOf = (rows: Record<string, string>[]): Fit => ({
    method: file,
    draws: names.map((name) => Float64Array.from(rows, (row) => Number(row[name]))),
  });
  return new Map([...people].map(([id, rows]) => [id, fitOf(rows)]));
}

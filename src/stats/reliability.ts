import { groupBy, times } from "../common/lists.ts";
import { mean, sum } from "./describe.ts";

export interface Forecast {
  probability: number;
  happened: boolean;
}

/** Whether things happen as often as they were forecast to. */
export interface Reliability {
  /** An empty bin's `probability` and `frequency` are NaN. */
  bins: { from: number; to: number; count: number; probability: number; frequency: number }[];
  /** The expected calibration error: the count-weighted mean of |frequency − probability|. */
  error: number;
  /** The distribution of `error` if every probability were right. */
  byChance: { mean: number; sd: number };
}

const BINS = 10;

export function reliability(forecasts: readonly Forecast[]): Reliability {
  const binned = groupBy(forecasts, ({ probability }) => Math.min(BINS - 1, Math.floor(probability * BINS)));
  const bins = times(BINS, (bin) => {
    const own = binned.get(bin) ?? [];
    const probability = mean(own.map((forecast) => forecast.probability));
    const frequency = mean(own.map(({ happened }) => Number(happened)));
    return { from: bin / BINS, to: (bin + 1) / BINS, count: own.length, probability, frequency };
  });
  const misses = bins.map(({ count, probability, frequency }) =>
    count > 0 ? count * Math.abs(frequency - probability) : 0,
  );
  // By chance each bin's miss is half-normal, with mean σ√(2/π) and variance σ²(1 − 2/π).
  const variances = [...binned.values()].map((own) =>
    sum(own.map(({ probability }) => probability * (1 - probability))),
  );
  return {
    bins,
    error: sum(misses) / forecasts.length,
    byChance: {
      mean: (Math.sqrt(2 / Math.PI) * sum(variances.map(Math.sqrt))) / forecasts.length,
      sd: Math.sqrt((1 - 2 / Math.PI) * sum(variances)) / forecasts.length,
    },
  };
}

import { logSumExp } from "../stats/special.ts";

/** How well each candidate accounts for one data set. */
export interface Support {
  /** log p(data | model) for each candidate. A classifier knows these only up to a constant. */
  logEvidence: number[];
  /** Their Monte Carlo errors, from exact methods. */
  se?: number[];
  /** Why they should not be trusted. */
  flag?: string;
}

/** The candidates as results name them, in the spec's order. */
export interface Field {
  names: string[];
  /** Prior probabilities. */
  priors: number[];
}

export function modelProbabilities({ logEvidence }: Support, { priors }: Field): number[] {
  const joint = logEvidence.map((log, model) => log + Math.log(priors[model]));
  const total = logSumExp(joint);
  return joint.map((log) => Math.exp(log - total));
}

/** Against the first candidate. */
export function logBayesFactors({ logEvidence }: Support): number[] {
  // Equal evidences give 0 even when both are −∞.
  return logEvidence.map((log) => (log === logEvidence[0] ? 0 : log - logEvidence[0]));
}

/** The Monte Carlo variance of each log Bayes factor, or NaN where that is unknown. */
export function logBayesFactorVariances({ logEvidence, se }: Support): number[] {
  return logEvidence.map((_, model) => (!se ? Number.NaN : model === 0 ? 0 : se[model] ** 2 + se[0] ** 2));
}

export function indexOfLargest(values: readonly number[]): number {
  return values.indexOf(Math.max(...values));
}

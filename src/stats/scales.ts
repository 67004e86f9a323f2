import { logistic, logit } from "./special.ts";

/** A map between a parameter's natural values and the whole real line. */
export interface Scale {
  unconstrain(natural: number): number;
  constrain(unconstrained: number): number;
  /** d unconstrained / d natural. */
  stretch(natural: number): number;
  /** d log(stretch) / d natural. */
  logStretchSlope(natural: number): number;
}

export type ScaleName = "logit" | "log" | "identity";

export const SCALES: Record<ScaleName, Scale> = {
  logit: {
    unconstrain: logit,
    constrain: logistic,
    stretch: (x) => 1 / (x * (1 - x)),
    logStretchSlope: (x) => 1 / (1 - x) - 1 / x,
  },
  log: { unconstrain: Math.log, constrain: Math.exp, stretch: (x) => 1 / x, logStretchSlope: (x) => -1 / x },
  identity: { unconstrain: (x) => x, constrain: (x) => x, stretch: () => 1, logStretchSlope: () => 0 },
};

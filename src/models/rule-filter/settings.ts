import { type Static, Type } from "@sinclair/typebox";
import { choice, section } from "../../common/schema.ts";
import type { Parameter } from "../model.ts";
import { KERNELS, type KernelName } from "./kernels.ts";

const CAN_BE_FREE = "Give it a prior under `priors` to estimate it.";

export const FILTER_SETTINGS = section("A learner that holds a few weighted rules, and now and then replaces one.", {
  max_dims: Type.Integer({
    minimum: 1,
    default: 2,
    description: `The most conditions in a flat rule. Nested rules always have three. ${CAN_BE_FREE}`,
  }),
  nested_prob: Type.Number({
    minimum: 0,
    maximum: 1,
    default: 0.25,
    description: `The chance that a new rule is nested, as in "A and (B or C)". ${CAN_BE_FREE}`,
  }),
  resample_threshold: Type.Number({
    minimum: 0,
    maximum: 1,
    default: 0.5,
    description: `The learner redraws its rules by weight when fewer than this share of them count. ${CAN_BE_FREE}`,
  }),
  mutation: choice(Object.keys(KERNELS) as KernelName[], {
    default: "prior",
    description:
      "How a rule mutates: into a fresh one (prior), by moving its thresholds (threshold), by replacing a condition " +
      "(component), or into a fresh one with the features (feature_weighted), size (dim_weighted) or both (weighted) " +
      "that the best rules have.",
  }),
  sigma: Type.Number({
    minimum: 0,
    default: 0.5,
    description: `How far the threshold kernel moves a threshold: an SD, in the features' own units. ${CAN_BE_FREE}`,
  }),
  top_frac: Type.Number({
    minimum: 0,
    maximum: 1,
    default: 0.25,
    description: `The share of rules that the weighted kernels take as the best. ${CAN_BE_FREE}`,
  }),
  mirror: choice(["fold", "keep"], {
    default: "fold",
    description:
      "Error rates eps and 1 − eps give the same responses. fold reports the smaller; keep gives the two-sided posterior.",
  }),
});

export type FilterSettings = Static<typeof FILTER_SETTINGS>;

export const MOST_RULES = 10_000;

const SHARE = { range: [0, 1], scale: "logit" } as const;
const CAPACITY = { range: [1, MOST_RULES], scale: "log" } as const;

export function filterParameters(settings: FilterSettings): Parameter[] {
  const setting = (
    name: Exclude<keyof FilterSettings, "mutation" | "mirror">,
    meaning: string,
  ): Omit<Parameter, "range" | "scale"> => ({
    name,
    meaning,
    prior: settings[name],
    demo: settings[name],
  });
  const folded = settings.mirror === "fold";
  return [
    { name: "eps", meaning: "error rate", ...SHARE, prior: "logit_normal(0, 1.5)", demo: 0.1, folded },
    { name: "n_particles", meaning: "capacity", ...CAPACITY, prior: "log_uniform(1, 100)", demo: 10 },
    { name: "mu", meaning: "mutation rate", ...SHARE, prior: "logit_normal(-3, 1.5)", demo: 0.05 },
    { ...setting("max_dims", "longest flat rule"), range: [1, Infinity], scale: "log" },
    { ...setting("nested_prob", "share of nested rules"), ...SHARE },
    { ...setting("resample_threshold", "resampling threshold"), ...SHARE },
    { ...setting("sigma", "threshold step"), range: [0, Infinity], scale: "log" },
    { ...setting("top_frac", "share of top rules"), ...SHARE },
  ];
}

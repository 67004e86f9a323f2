import { type Static, Type } from "@sinclair/typebox";
import { section } from "../common/schema.ts";

const HYPERPRIOR = section(
  "The priors of one parameter's population, on its unconstrained scale (such as logit_eps).",
  {
    mean: Type.Optional(
      Type.String({
        description: "Such as normal(-2, 0.5). By default, a normal with the individual prior's mean, SD and bounds.",
      }),
    ),
    sd: Type.Optional(
      Type.String({
        description:
          "Such as gamma(3, 5). By default, a gamma of shape 3 whose mean is 0.7 of the individual prior's SD.",
      }),
    ),
  },
);

export const GROUP_SCHEMA = section(
  "A multilevel model: each parameter's mean and SD in the population behind each group.",
  {
    by: Type.Optional(
      Type.String({
        minLength: 1,
        description: "The column that names each participant's group. Without it, everyone is in one group.",
      }),
    ),
    hyperpriors: Type.Record(Type.String(), HYPERPRIOR, {
      description: "By parameter. They hold for every group alike.",
      default: {},
    }),
    draws: Type.Integer({
      description: "Draws of each group's population, from four NUTS chains.",
      minimum: 200,
      maximum: 100_000,
      default: 2000,
    }),
  },
);

export type GroupSettings = Static<typeof GROUP_SCHEMA>;

/** By parameter, as text. */
export type Hyperpriors = Record<string, Record<Statistic, string>>;

export const STATISTICS = ["mean", "sd"] as const;
export type Statistic = (typeof STATISTICS)[number];

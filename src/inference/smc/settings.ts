import { type Static, Type } from "@sinclair/typebox";
import { section } from "../../common/schema.ts";

export const SMC_SETTINGS = section("Exact posteriors from simulated learners that go through each person's trials.", {
  tolerance: Type.Number({
    description:
      "A participant is done once the Monte Carlo error is this small, both in the posterior means (in posterior SDs) " +
      "and in the log evidence.",
    minimum: 0,
    default: 0.025,
  }),
  max_learners: Type.Integer({
    description: "The most learners simulated for one participant. Raise it for participants who are flagged.",
    minimum: 100,
    maximum: 100_000_000,
    default: 200_000,
  }),
});

export type SmcSettings = Static<typeof SMC_SETTINGS>;

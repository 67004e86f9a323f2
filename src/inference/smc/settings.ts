import { type Static, Type } from "@sinclair/typebox";
import { section } from "../../common/schema.ts";

const USUAL_MOST = 230_000;

export const SMC_SETTINGS = section("Exact posteriors from simulated learners that go through each person's trials.", {
  tolerance: Type.Number({
    description:
      "A participant is done once the Monte Carlo error is this small, both in the posterior means (in posterior SDs) " +
      "and in the log evidence.",
    minimum: 0,
    default: 0.027,
  }),
  max_learners: Type.Integer({
    description:
      "The most learners simulated for one participant, on an average trial. Raise it for participants who are flagged, by SMC or by the audit.",
    minimum: 100,
    maximum: 20_000_000,
    default: USUAL_MOST,
  }),
});

export type SmcSettings = Static<typeof SMC_SETTINGS>;

/** What it takes to gain one effective draw for a hard participant. */
const LEARNERS_A_DRAW = 250;

/** No more effort than an error of this size calls for, times `patience`. A raised `max_learners` raises that in step. */
export function roughSettings({ tolerance, max_learners }: SmcSettings, error: number, patience = 1): SmcSettings {
  const calledFor = ((patience * LEARNERS_A_DRAW) / error ** 2) * Math.max(1, max_learners / USUAL_MOST);
  return {
    tolerance: Math.max(tolerance, error),
    max_learners: Math.min(max_learners, Math.round(calledFor)),
  };
}

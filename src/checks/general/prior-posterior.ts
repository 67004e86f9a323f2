import type { Participant } from "../../experiment/data-set.ts";
import { named } from "../../experiment/naming.ts";
import type { Verdict } from "../../findings/findings.ts";
import type { Fit } from "../../inference/method.ts";
import type { FreeParameter, JointPrior } from "../../models/prior.ts";
import { openStudy } from "../../models/study.ts";
import { median, quantiles } from "../../stats/describe.ts";
import { randomStream } from "../../stats/random.ts";
import { normalCdf } from "../../stats/special.ts";
import { type Fitted, fittedSample } from "../../workflow/fitted.ts";
import { defineCheck, type Judged } from "../check.ts";
import { checkOutliers } from "./outliers.ts";
import { densitiesFigure, pairsFigure } from "./prior-posterior-figures.ts";
import { namesOf } from "./scorecard.ts";

export const priorPosterior = defineCheck<Fitted>(import.meta.url, {
  name: "prior_posterior",
  title: "From prior to posterior",
  quick: true,
  input: fittedSample,
  run: async (input) => runPriorPosterior((await openStudy(input)).prior, input),
});

/** A posterior in the prior's normal scores, where the prior itself has `shift` 0 and `width` 1. */
interface Update {
  shift: number;
  width: number;
}

export function runPriorPosterior({ free }: JointPrior, { seed, participants, fits }: Fitted): Judged {
  const updates = fits.map(({ draws }) =>
    free.map(({ toNormal }, at): Update => {
      const [low, shift, high] = quantiles(draws[at], [0.1587, 0.5, 0.8413]).map(toNormal);
      return { shift, width: (high - low) / 2 };
    }),
  );
  const rows = participants.flatMap(({ id }, person) =>
    updates[person].map(({ shift, width }, at) => [id, free[at].name, shift, width]),
  );
  const pairs = free.length > 1 ? [pairsFigure(free, participants[0], fits[0], randomStream(seed, "pairs"))] : [];
  return {
    verdict: checkSupport(free, fits) ?? checkUpdates(participants, updates),
    tables: [{ name: "prior_posterior", columns: ["subject", "parameter", "shift", "width"], rows }],
    figures: [densitiesFigure(free, participants, fits), ...pairs],
  };
}

function checkSupport(free: FreeParameter[], fits: Fit[]): Verdict | undefined {
  const impossible = free.filter(({ distribution: { support } }, at) =>
    fits.some(({ draws }) => !draws[at].every((value) => value >= support[0] && value <= support[1])),
  );
  if (impossible.length === 0) return undefined;
  return {
    verdict: "fail",
    message: `Some draws of ${namesOf(impossible)} are values that the prior rules out; try another inference.method.`,
  };
}

function checkUpdates(participants: Participant[], updates: Update[][]): Verdict {
  const tested = participants.map((participant, person) => {
    const furthest = Math.max(...updates[person].map(({ shift }) => Math.abs(shift)));
    return { ...named(participant), pValue: updates[person].length * 2 * normalCdf(-furthest) };
  });
  const { verdict, who } = checkOutliers(tested);
  if (verdict !== "pass") {
    return {
      verdict,
      message: `The posterior of ${who} sits far out in a tail of the prior, which is probably holding it back; widen the priors.`,
    };
  }
  const isUnmoved = (at: number): boolean =>
    median(updates.map((each) => Math.abs(each[at].shift))) < 0.15 &&
    median(updates.map((each) => each[at].width)) > 0.9;
  if (updates[0].every((_, at) => isUnmoved(at))) {
    return {
      verdict: "warn",
      message:
        "The posterior is much the same as the prior, so the data taught next to nothing; add trials, or train a network for longer.",
    };
  }
  return {
    verdict,
    message: "The data moved the posterior away from the prior, without pushing it far into the prior's tails.",
  };
}

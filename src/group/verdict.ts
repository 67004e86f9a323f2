import { countOf, withCommas } from "../common/words.ts";
import { describeValues } from "../data/conditions.ts";
import type { Participant } from "../experiment/data-set.ts";
import type { Verdict } from "../findings/findings.ts";
import type { Fit } from "../inference/method.ts";
import { smallest, sum } from "../stats/describe.ts";
import { ENOUGH_DRAWS, type GroupFit } from "./fit-groups.ts";

/** Well below the level at which more are drawn, since the pilot's estimate is rough. */
const TOO_FEW_DRAWS = ENOUGH_DRAWS / 2;
const HOPELESSLY_FEW = 5;
const WORST_RHAT = 1.05;
const FEWEST_EFFECTIVE = 200;
const MOST_DIVERGENT = 0.01;

export function judgeGroups(groups: GroupFit[], participants: Participant[], fits: Pick<Fit, "flag">[]): Verdict {
  const people = groups.flatMap(({ members, people }) =>
    members.map((person, at) => ({ ...participants[person], ...fits[person], ...people[at] })),
  );
  const named = (some: typeof people): string =>
    `${countOf(some.length, "participant")} (${describeValues(some.map(({ id }) => id))})`;
  const fewest = smallest(people.map(({ effectiveDraws }) => effectiveDraws));
  const starved = people.filter(({ effectiveDraws }) => !(effectiveDraws >= TOO_FEW_DRAWS));
  const quantities = groups.flatMap(({ convergence }) => convergence);
  const rhat = Math.max(...quantities.map((quantity) => quantity.rhat));
  const effective = Math.min(...quantities.map((quantity) => quantity.essBulk));
  const divergences = sum(groups.map((group) => group.divergences));
  const flagged = people.filter(({ flag }) => flag);

  if (!(rhat <= WORST_RHAT)) {
    const message = `The chains disagree (R-hat ${rhat.toFixed(2)}), so do not use these estimates: raise group.draws and inference.draws, or keep the sd hyperpriors further from 0.`;
    return { verdict: "fail", message };
  }
  if (starved.length > 0) {
    const advice =
      "raise inference.draws (under SMC, also inference.smc.max_learners), or keep the sd hyperpriors further from 0";
    const message = `Too few draws carry the weight for ${named(starved)}, even after drawing more: as few as ${withCommas(fewest)} count, so ${advice}.`;
    return { verdict: fewest >= HOPELESSLY_FEW ? "warn" : "fail", message };
  }
  if (
    effective < FEWEST_EFFECTIVE ||
    divergences > MOST_DIVERGENT * sum(groups.map(({ moments }) => moments[0].mean.length))
  ) {
    const message = `The chains mix slowly (${withCommas(effective)} effective draws, ${countOf(divergences, "divergence")}), so the intervals' ends are rough: raise group.draws.`;
    return { verdict: "warn", message };
  }
  if (flagged.length > 0) {
    const message = `The populations rest partly on the flagged fits of ${named(flagged)}: see summary.csv, and consider leaving them out with data.where.`;
    return { verdict: "warn", message };
  }
  const message = `The chains agree (R-hat at most ${rhat.toFixed(3)}), and every participant's reweighted draws are worth at least ${withCommas(fewest)} independent ones.`;
  return { verdict: "pass", message };
}

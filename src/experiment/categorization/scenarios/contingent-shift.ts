import { type Static, Type } from "@sinclair/typebox";
import { section } from "../../../common/schema.ts";
import { percent, significant } from "../../../common/words.ts";
import { mean } from "../../../stats/describe.ts";
import type { Trials } from "../../data-set.ts";
import { MOST_TRIALS } from "../limits.ts";
import { Reversal, type Shift } from "../session.ts";
import type { Scenario } from "./scenario.ts";
import { tableLabeller } from "./static.ts";

const settings = section("The categories swap whenever the participant has had a streak of correct responses.", {
  streak: Type.Integer({ description: "How many correct responses in a row bring a swap.", minimum: 1, default: 8 }),
  max_flips: Type.Optional(
    Type.Integer({ description: "The most swaps in a session. By default there is no limit.", minimum: 0 }),
  ),
});

type Settings = Static<typeof settings>;

export const contingentShift: Scenario<Settings> = {
  type: "contingent_shift",
  settings,
  shift: shiftOf,
  labeller: (_, table) => tableLabeller(table),
  describe(scenario, simulated) {
    const flips = simulated.map((trials) => undoReversals(trials, shiftOf(scenario)).flips);
    return (
      `The categories swap after ${scenario.streak} correct responses in a row. Simulated participants meet ` +
      `${significant(mean(flips), 2)} swaps on average, and ${percent(mean(flips.map((count) => Number(count === 0))))} meet none.`
    );
  },
};

/** The categories behind a person's feedback, given the streaks in their responses. */
export function undoReversals({ feedback, response }: Trials, shift: Shift): { category: number[]; flips: number } {
  const reversal = new Reversal(shift);
  const category = feedback.map((label, trial) => {
    const unreversed = reversal.apply(label);
    reversal.record(response[trial], label);
    return unreversed;
  });
  return { category, flips: reversal.flips };
}

function shiftOf({ streak, max_flips }: Settings): Shift {
  return { streak, maxFlips: max_flips ?? MOST_TRIALS };
}

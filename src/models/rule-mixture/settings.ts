import { type Static, Type } from "@sinclair/typebox";
import { choice, either, section } from "../../common/schema.ts";

/** Written for Kruschke's stimuli. */
export const WRITTEN_SETS = {
  A: [
    "height > 2.5",
    "position < 2.5",
    "height > 2 and position > 3",
    "not (height < 2 or position < 2)",
    "height > 2.5 and position < 3.5",
    "height > 3.5 or (height > 1.5 and position < 1.5)",
    "height > 1.5 and (position < 2.5 or height > 3.5)",
  ],
  book_B: [
    "not (position > 2.9)",
    "not (height > 1.54 and position > 3.69)",
    "not (height < 1.15 and position < 3.43)",
  ],
  C: [
    "height > 4.5",
    "position > 4.5",
    "height < 0.5",
    "height > 0.5 and position > 0.5",
    "height > 0.5 or position > 0.5",
  ],
};

const MOST_RULES = 200;

export const MIXTURE_SETTINGS = section("A person who does not learn, and answers by one of a fixed list of rules.", {
  rules: either(
    [
      choice(["A", "B", "book_B", "C"], { description: "A named set." }),
      Type.Array(Type.String(), { description: "Rules as text.", minItems: 1, maxItems: MOST_RULES }),
    ],
    {
      description:
        'The rules, all equally likely: a list such as ["height > 2.5", "f1 and not f3"], each giving category 1 when ' +
        "it holds; or a named set. A is hand-picked and C deliberately bad, both for Kruschke's stimuli. B is what a " +
        "rule filter ends up with on the task, and book_B is the book's version of that.",
      expected: `A, B, book_B, C, or a list of 1 to ${MOST_RULES} rules as text`,
      default: "A",
    },
  ),
  mixing: choice(["per_trial", "per_subject"], {
    default: "per_trial",
    description: "Whether a person draws a new rule on each trial, or keeps to one rule throughout.",
  }),
  mirror: choice(["keep", "fold"], {
    default: "keep",
    description:
      "fold gives eps the rule filter's kind of prior, whose mass above 0.5 is reflected below it, so that the two " +
      "models can be set side by side.",
  }),
});

export type MixtureSettings = Static<typeof MIXTURE_SETTINGS> & {
  /** Set B, which a task provides. */
  found?: string[];
};

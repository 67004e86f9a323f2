import { countOf } from "../common/words.ts";
import { ABSENT, type Participant } from "../experiment/data-set.ts";
import type { Cell, Findings } from "../findings/findings.ts";
import { sum } from "../stats/describe.ts";
import { totalOf } from "../stats/loo.ts";

/** How one model predicted one participant. */
export interface Predictions {
  /** The log predictive density of each trial. */
  pointwise: number[];
  /** How many of those are not to be trusted. */
  unreliable: number;
}

const SCHEMES = {
  loo: "Each response is predicted from all the others (PSIS leave-one-out).",
  lfo: "Each response is predicted from those before it (leave-future-out), because a candidate learns from trial to trial. A person's elpd then equals their log evidence.",
};

const COLUMNS = ["model", "elpd", "se", "elpd_diff", "se_diff"];
/** The `subject` of the rows that sum over everyone. */
const EVERYONE = "(all)";

/** `predictions` is by model and then by participant. */
export function elpdFindings(
  names: string[],
  participants: Participant[],
  predictions: Predictions[][],
  scheme: keyof typeof SCHEMES,
): Findings {
  const byPerson = participants.map(({ data }, person) =>
    predictions.map((own) =>
      own[person].pointwise.filter((_, trial) => data.kind !== "trials" || data.response[trial] !== ABSENT),
    ),
  );
  // People are the independent units of a group, so they give the SE of its sum.
  const isGroup = participants.length > 1;
  const summed = rowsOf(
    names,
    isGroup ? names.map((_, model) => byPerson.map((terms) => sum(terms[model]))) : byPerson[0],
  );
  const unreliable = sum(predictions.flat().map((found) => found.unreliable));
  return {
    headlines:
      unreliable > 0
        ? [`Do not rely on elpd.csv: Pareto k is above 0.7 for ${countOf(unreliable, "prediction")}.`]
        : [],
    notes: [
      `elpd is the expected log predictive density, and higher is better. ${SCHEMES[scheme]}`,
      `Differences are from ${names[0]}, and their SEs come from the variation between ${isGroup ? "people" : "trials"}. A difference within about two SEs of zero settles nothing.`,
    ],
    tables: [
      { name: "elpd_summed", title: "Predictive accuracy", headline: true, columns: COLUMNS, rows: summed },
      {
        name: "elpd",
        columns: ["subject", ...COLUMNS, "method"],
        rows: [
          ...byPerson.flatMap((terms, person) =>
            rowsOf(names, terms).map((row) => [participants[person].id, ...row, scheme]),
          ),
          ...summed.map((row) => [EVERYONE, ...row, scheme]),
        ],
      },
    ],
  };
}

/** Differences are paired, term by term, which makes their SEs far smaller than those of the totals. */
function rowsOf(names: string[], terms: number[][]): Cell[][] {
  return names.map((name, model) => {
    const total = totalOf(terms[model]);
    const difference = totalOf(terms[model].map((term, i) => term - terms[0][i]));
    return [name, total.estimate, total.se, difference.estimate, difference.se];
  });
}

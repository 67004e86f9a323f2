import { countOf } from "../../common/words.ts";
import type { Profile } from "../../experiment/experiment.ts";
import { nameParticipant, unitOf } from "../../experiment/naming.ts";
import { chart } from "../../findings/charts/chart.ts";
import type { Figure, Verdict } from "../../findings/findings.ts";
import type { Setup } from "../../models/model.ts";
import { openStudy } from "../../models/study.ts";
import { defineCheck, type Judged } from "../check.ts";
import { measureInWords, predictionPanel, predictionRows, predictionTable } from "./bands.ts";
import { checkOutliers, OUTLYING } from "./outliers.ts";
import { type Replication, replicationOf } from "./replicate.ts";

export const posteriorPredictive = defineCheck<Setup & { replication: Replication }>(import.meta.url, {
  name: "posterior_predictive",
  title: "Fit to the data",
  quick: true,
  input: (workflow) => ({ ...workflow.setup, replication: replicationOf(workflow) }),
  run: async (input) => runPosteriorPredictive((await openStudy(input)).experiment.profile, input.replication),
});

export function runPosteriorPredictive(profile: Profile, replication: Replication): Judged {
  const { people, group } = replication;
  const first = predictionTable("ppc_overlay_curves", profile, people[0]);
  const overlay: Figure = {
    name: "ppc_overlay",
    caption: `The ${measureInWords(profile)} of ${nameParticipant(people[0])}, over data simulated from their posterior. If the model describes them, what was observed looks like one of the simulations, and mostly lies inside the bands.`,
    chart: chart(predictionPanel(profile, people[0])),
  };
  return {
    verdict: checkPosteriorPredictive(profile, replication),
    tables: [
      first,
      { name: "ppc_participants", columns: ["subject", "p_value"], rows: people.map(({ id, pValue }) => [id, pValue]) },
      ...(people.length > 1
        ? [
            predictionTable("ppc_group_curves", profile, group),
            {
              name: "ppc_curves",
              columns: ["subject", ...first.columns],
              rows: people.flatMap((person) => predictionRows(profile, person).map((row) => [person.id, ...row])),
            },
          ]
        : []),
    ],
    figures: people.length > 1 ? [...groupFigures(profile, replication), overlay] : [overlay],
  };
}

/** With this many participants, most of them being outliers cannot be chance. */
const MANY = 4;

function checkPosteriorPredictive(profile: Profile, { people, group }: Replication): Verdict {
  const measure = measureInWords(profile);
  const { verdict, count, who } = checkOutliers(people, people.length < MANY ? undefined : OUTLYING);
  const advice = "so it misses something about them; look at where the figures disagree, and try another model";
  if (verdict !== "pass")
    return { verdict, message: `The fitted model does not reproduce the ${measure} of ${who}, ${advice}.` };
  if (people.length === 1)
    return { verdict, message: `The fitted model reproduces this ${unitOf(people[0])}'s ${measure}.` };
  if (group.pValue <= OUTLYING) {
    return {
      verdict: "warn",
      message: `The fitted model reproduces individuals but not the group's mean ${measure}, ${advice}.`,
    };
  }
  const but = count > 0 ? `all but ${who}, which is no more than chance gives` : `every ${unitOf(people[0])}`;
  return { verdict, message: `The fitted model reproduces the ${measure} of the group and of ${but}.` };
}

const MOST_DRAWN = 12;

function groupFigures(profile: Profile, { people, group }: Replication): Figure[] {
  const ranked = people.toSorted((one, other) => one.pValue - other.pValue);
  const unit = unitOf(people[0]);
  const shown = ranked.slice(0, MOST_DRAWN);
  const which =
    shown.length < people.length
      ? `the ${countOf(shown.length, unit)} whom the model fits worst; ppc_curves.csv has everyone`
      : `each ${unit}, worst fit first`;
  return [
    {
      name: "ppc_group",
      caption: `The mean ${measureInWords(profile)} of ${countOf(people.length, unit)}, over the same mean in studies simulated from their posteriors. Averaging removes noise, so this shows faults too small to see in one person.`,
      chart: chart(predictionPanel(profile, group)),
    },
    {
      name: "ppc_participants",
      caption: `The same for ${which}. p is the share of a person's simulations that stray as far from the centre as their data do.`,
      chart: chart(
        shown.map((person) =>
          predictionPanel(profile, person, `${person.id} (p = ${person.pValue.toFixed(person.pValue < 0.01 ? 3 : 2)})`),
        ),
        { columns: 4 },
      ),
    },
  ];
}

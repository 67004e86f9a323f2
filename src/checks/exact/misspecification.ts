import { percent, significant } from "../../common/words.ts";
import type { Participant } from "../../experiment/data-set.ts";
import { type Named, named, nameParticipants, unitOf } from "../../experiment/naming.ts";
import { chart } from "../../findings/charts/chart.ts";
import { diagonal, dots, reference } from "../../findings/charts/layers.ts";
import type { Figure, Verdict } from "../../findings/findings.ts";
import { FLAG_LEVEL, type Oddity, oddityOf } from "../../inference/screening/screen.ts";
import type { Setup } from "../../models/model.ts";
import { openStudy } from "../../models/study.ts";
import { logBinomialTail } from "../../stats/count-probabilities.ts";
import { sorted } from "../../stats/describe.ts";
import { defineCheck } from "../check.ts";

type Screened = Oddity & Named;

export const misspecification = defineCheck<Setup & { participants: Participant[] }>(import.meta.url, {
  name: "misspecification",
  title: "Could the model have produced these data?",
  quick: ({ sample }) => sample.source === "file",
  input: ({ setup, sample }) => ({ ...setup, participants: sample.participants }),
  async run(input) {
    const study = await openStudy(input);
    const people = input.participants.map((one) => ({ ...named(one), ...oddityOf(study, input.seed, one.data) }));
    const rows = people.map(({ id, pValue, what }) => [id, pValue, +(pValue <= FLAG_LEVEL), what]);
    return {
      verdict: checkMisspecification(people),
      tables: [{ name: "misspecification", columns: ["subject", "p_value", "flagged", "most_unusual"], rows }],
      figures: [pValueFigure(people)],
    };
  },
});

export function checkMisspecification(people: Screened[]): Verdict {
  const odd = people.filter(({ pValue }) => pValue <= FLAG_LEVEL).sort((a, b) => a.pValue - b.pValue);
  if (odd.length === 0)
    return { verdict: "pass", message: "No one's responses stand out from the model's simulations." };
  const found = `The model could hardly have produced the responses of ${nameParticipants(odd, people.length)}, the oddest for ${odd[0].what} (p = ${significant(odd[0].pValue, 1)})`;
  const chance = Math.exp(logBinomialTail(odd.length, people.length, FLAG_LEVEL));
  // One alternating participant among twenty is no proof of a wrong model, but their researcher should hear of it.
  if (chance > 0.01 && odd.length <= 3 * FLAG_LEVEL * people.length) {
    return {
      verdict: "pass",
      message: `${found}, which is no more than the ${percent(FLAG_LEVEL)} that chance gives.`,
    };
  }
  const message = `${found}; look at their data, and leave them out or widen the priors.`;
  return { verdict: odd.length > people.length / 2 ? "fail" : "warn", message };
}

const MOST_DOTS = 200;

function pValueFigure(people: Screened[]): Figure {
  const ascending = sorted(people.map(({ pValue }) => pValue));
  const every = Math.ceil(people.length / MOST_DOTS);
  const points = [...ascending]
    .map((y, rank) => ({ x: (rank + 1) / (people.length + 1), y }))
    .filter((_, rank) => rank % every === 0);
  const axis = { log: true, domain: [0.001, 1] } as const;
  return {
    name: "misspecification",
    caption: `Each ${unitOf(people[0])}'s p-value, against what it would be in a sample from the model. Dots below the level line at ${FLAG_LEVEL} are flagged in summary.csv.`,
    chart: chart(
      {
        x: { title: "Expected p-value", ...axis },
        y: { title: "Observed p-value", ...axis },
        layers: [diagonal(0.001, 1), reference({ y: FLAG_LEVEL }), dots(points)],
      },
      { aspect: 0.7 },
    ),
  };
}

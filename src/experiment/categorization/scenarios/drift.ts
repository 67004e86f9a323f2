import { type Static, Type } from "@sinclair/typebox";
import { choice, section } from "../../../common/schema.ts";
import { countOf, didYouMean, listOf, percent, significant } from "../../../common/words.ts";
import { mean } from "../../../stats/describe.ts";
import { ABSENT } from "../../data-set.ts";
import type { StimulusTable } from "../table.ts";
import { certainLabeller, type Labeller, type Scenario } from "./scenario.ts";

const settings = section("The boundary between the categories moves as the session goes on.", {
  path: choice(["gaussian", "linear"], {
    description:
      "gaussian: a stimulus belongs to the nearer of two wandering centres. linear: a boundary moves evenly along one feature.",
    default: "gaussian",
  }),
  sigma: Type.Number({
    description: "gaussian: the SD of each coordinate's step before each trial.",
    minimum: 0,
    default: 0.05,
  }),
  centres: Type.Array(Type.Array(Type.Number()), {
    description: "gaussian: where the centres of categories 0 and 1 start, with a number for each feature.",
    minItems: 2,
    maxItems: 2,
    default: [
      [1.75, 3.25],
      [3.25, 1.75],
    ],
  }),
  feature: Type.Optional(Type.String({ description: "linear: the feature that decides. By default, the first." })),
  from: Type.Number({ description: "linear: the boundary on the first trial. Category 1 lies above it.", default: 2 }),
  to: Type.Number({ description: "linear: the boundary on the last trial.", default: 3 }),
});

type Settings = Static<typeof settings>;

export const drift: Scenario<Settings> = {
  type: "drift",
  settings,
  check({ path, centres, feature }, features, context) {
    if (path === "gaussian" && centres.some((centre) => centre.length !== features.length)) {
      const needed = `${countOf(features.length, "number")}, for ${listOf(features)}`;
      context.problem(["scenario", "centres"], `each of the two centres under scenario.centres needs ${needed}.`);
    }
    if (feature !== undefined && !features.includes(feature)) {
      context.problem(
        ["scenario", "feature"],
        `the stimuli have no feature "${feature}".${didYouMean(feature, features)}`,
      );
    }
  },
  labeller: (scenario, table) => (scenario.path === "linear" ? movingBoundary : wanderingCentres)(scenario, table),
  describe(_, simulated, { category }) {
    const changed = simulated.map(
      ({ shown, feedback }) => shown.filter((stimulus, trial) => feedback[trial] !== category[stimulus]).length,
    );
    return (
      `Under this drift, the feedback differs from the stimulus's listed category on ${significant(mean(changed), 2)} ` +
      `trials on average, and on none for ${percent(mean(changed.map((count) => Number(count === 0))))} of simulated participants.`
    );
  },
};

function movingBoundary({ feature, from, to }: Settings, { stimuli, category }: StimulusTable): Labeller {
  const { features, values } = stimuli;
  const deciding = features.indexOf(feature ?? features[0]);
  return certainLabeller((shown) =>
    shown.map((stimulus, trial) => {
      const boundary = from + ((to - from) * trial) / Math.max(1, shown.length - 1);
      return category[stimulus] === ABSENT ? ABSENT : Number(values[stimulus * features.length + deciding] > boundary);
    }),
  );
}

/** A walk's length exceeds its root mean square by this many SDs with probability below e^(−6.5² / 2), or 1e-9. */
const IMPOSSIBLY_FAR = 6.5;

function wanderingCentres({ sigma, centres }: Settings, { stimuli, category }: StimulusTable): Labeller {
  const { values } = stimuli;
  const width = stimuli.features.length;
  const start = Float64Array.from(centres.flat());
  const now = start.slice();

  /** How much nearer the stimulus is to centre 1 than to centre 0, by city-block distance. */
  const margin = (stimulus: number, at: Float64Array): number => {
    let total = 0;
    for (let feature = 0; feature < width; feature++) {
      const value = values[stimulus * width + feature];
      total += Math.abs(value - at[feature]) - Math.abs(value - at[width + feature]);
    }
    return total;
  };

  return {
    draw(shown, random) {
      now.set(start);
      const labels = new Array<number>(shown.length);
      for (let trial = 0; trial < shown.length; trial++) {
        for (let coordinate = 0; coordinate < now.length; coordinate++) now[coordinate] += sigma * random.normal();
        labels[trial] = category[shown[trial]] === ABSENT ? ABSENT : Number(margin(shown[trial], now) > 0);
      }
      return labels;
    },
    firstImpossible: (shown, labels) =>
      shown.findIndex((stimulus, trial) => {
        if (labels[trial] === ABSENT || category[stimulus] === ABSENT) return labels[trial] !== category[stimulus];
        // Moving k coordinates a distance d changes a margin by at most d·√k.
        const root = Math.sqrt(start.length);
        const reach = root * sigma * Math.sqrt(trial + 1) * (root + IMPOSSIBLY_FAR);
        return labels[trial] === 1 ? margin(stimulus, start) + reach <= 0 : margin(stimulus, start) - reach > 0;
      }),
  };
}

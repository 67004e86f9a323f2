import { once } from "../../common/lists.ts";
import type { CategorizationExperiment } from "../../experiment/categorization/paradigm.ts";
import { runSession, type TrialDesign } from "../../experiment/categorization/session.ts";
import type { Stimuli, Trials } from "../../experiment/data-set.ts";
import type { Encoding, Experiment } from "../../experiment/experiment.ts";
import type { Random } from "../../stats/random.ts";
import type { Model, Values } from "../model.ts";
import { broadFeatures } from "./features/broad/features.ts";
import { narrowFeatures } from "./features/narrow/features.ts";
import type { FilterValues, RuleFilter } from "./filter.ts";
import { guidesFor } from "./guide/guide.ts";
import { standInFor } from "./session/stand-in.ts";
import { type FilterSettings, filterParameters } from "./settings.ts";
import { bytesOf, startFilter } from "./start.ts";

export function createFilterModel(settings: FilterSettings, experiment: Experiment): Model<TrialDesign, Trials> {
  const start = (values: Values, stimuli: Stimuli, random: Random): RuleFilter =>
    startFilter(settings.mutation, values as FilterValues, stimuli, random);
  const categorization = experiment as CategorizationExperiment;
  const broad = once(() => broadFeatures(settings, categorization.longest));
  const narrow = new Map<number | undefined, Encoding<Trials>>();
  return {
    parameters: filterParameters(settings),
    simulate(values, design, random) {
      const learner = start(values, design.stimuli, random);
      const trials = runSession(learner, design, random);
      learner.release();
      return trials;
    },
    learner: {
      start,
      guides: (trials) => guidesFor(trials, settings),
      standIn: (trials) => standInFor(trials, settings),
      bytes: (values, stimuli) => bytesOf(values as FilterValues, stimuli),
    },
    features(scope, format) {
      if (scope === "broad") return broad();
      const encoding = narrow.get(format) ?? narrowFeatures(settings, categorization, format);
      narrow.set(format, encoding);
      return encoding;
    },
    lifelikeness: shareCorrect,
    notes: [MIRROR_NOTES[settings.mirror]],
  };
}

function shareCorrect({ response, feedback }: Trials): number {
  let correct = 0;
  for (let trial = 0; trial < response.length; trial++) correct += +(response[trial] === feedback[trial]);
  return correct / response.length;
}

const MIRROR_NOTES = {
  fold: "Learners with error rates eps and 1 − eps respond alike, so eps here means the smaller of the two.",
  keep: "Learners with error rates eps and 1 − eps respond alike, so the posterior of eps has two halves and its mean says little.",
};

import { times } from "../../common/lists.ts";
import { defineWorkerJob } from "../../engine/job.ts";
import { type Task, task } from "../../engine/task.ts";
import { runSession, type TrialDesign } from "../../experiment/categorization/session.ts";
import type { Participant } from "../../experiment/data-set.ts";
import type { Setup } from "../../models/model.ts";
import { type FilterValues, weightedRules } from "../../models/rule-filter/filter.ts";
import { startWithWholeRules } from "../../models/rule-filter/start.ts";
import { type Answers, answersOf, RuleSet } from "../../models/rule-mixture/rule-set.ts";
import type { MixtureSettings } from "../../models/rule-mixture/settings.ts";
import { USUAL_SETTINGS } from "../../models/rule-mixture/usual-filter.ts";
import { openStudy } from "../../models/study.ts";
import { mean, sum } from "../../stats/describe.ts";
import { randomStream } from "../../stats/random.ts";
import type { SideBySide } from "./side-by-side.ts";

/** How far a learner's final rules are from the mixture's set. Both run from 0 to 1. */
export interface Mismatch {
  /** The share of stimuli on which a final rule differs from the nearest rule of the set, averaged by weight. */
  nearest: number;
  /** How far the learner's weighted vote is from the set's average answer, averaged over stimuli. */
  vote: number;
}

export type GapLearner = Participant & { mismatch: Mismatch };

/** Participants from the filter's priors, with how far each ends up from the mixture's rules. */
export function gapLearners({ filter, mixture }: SideBySide, count: number, title: string): Task<GapLearner[]> {
  return task(learnersJob, title, { ...filter.setup, mixture: mixture.setup.model, count });
}

type Input = Setup & { mixture: Setup["model"]; count: number };

const learnersJob = defineWorkerJob<Input, GapLearner[]>(import.meta.url, "gap_learners", async (input) => {
  const { experiment, prior } = await openStudy(input);
  const set = new RuleSet(input.mixture as Setup<MixtureSettings>["model"], input.task.features as string[]);
  return times(input.count, (index) => {
    const random = randomStream(input.seed, "gap", input.scenario.type, index);
    const truth = prior.draw(random);
    const design = experiment.drawDesign(random) as TrialDesign;
    const filter = startWithWholeRules(USUAL_SETTINGS.mutation, truth as FilterValues, design.stimuli, random);
    const data = runSession(filter, design, random);
    const held = weightedRules(filter);
    filter.release();
    const answers = answersOf(
      held.map(({ rule }) => rule),
      design.stimuli,
    );
    const mismatch = mismatchOf(
      answers,
      held.map(({ weight }) => weight),
      set.answersTo(design.stimuli),
    );
    return { id: String(index + 1), data, truth, mismatch };
  });
});

export function mismatchOf(held: Answers, weights: number[], set: Answers): Mismatch {
  const byWeight = (of: (rule: number) => number): number => sum(weights.map((weight, rule) => weight * of(rule)));
  const distance = (rule: number, other: number): number =>
    mean(held.map((answers, stimulus) => Math.abs(answers[rule] - set[stimulus][other])));
  return {
    nearest: byWeight((rule) => Math.min(...set[0].map((_, other) => distance(rule, other)))),
    vote: mean(held.map((answers, stimulus) => Math.abs(byWeight((rule) => answers[rule]) - mean(set[stimulus])))),
  };
}

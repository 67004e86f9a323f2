import { times } from "../../common/lists.ts";
import { defineWorkerJob } from "../../engine/job.ts";
import { type Task, task } from "../../engine/task.ts";
import { runSession, type TrialDesign } from "../../experiment/categorization/session.ts";
import type { Participant, Trials } from "../../experiment/data-set.ts";
import type { Setup } from "../../models/model.ts";
import { type FilterValues, weightedRules } from "../../models/rule-filter/filter.ts";
import { startWithWholeRules } from "../../models/rule-filter/start.ts";
import { type Answers, answersOf, RuleSet } from "../../models/rule-mixture/rule-set.ts";
import type { MixtureSettings } from "../../models/rule-mixture/settings.ts";
import { USUAL_SETTINGS } from "../../models/rule-mixture/usual-filter.ts";
import { openStudy } from "../../models/study.ts";
import { mean, sum } from "../../stats/describe.ts";
import { randomStream } from "../../stats/random.ts";
import type { Workflow } from "../../workflow/workflow.ts";

/** How far a learner's final rules are from the mixture's set. Both run from 0 to 1. */
export interface Mismatch {
  /** The share of stimuli on which a final rule differs from the nearest rule of the set, averaged by weight. */
  nearest: number;
  /** How far the learner's weighted vote is from the set's average answer, averaged over stimuli. */
  vote: number;
}

export type GapLearner = Participant & { mismatch: Mismatch };

interface Learnt extends Participant<Trials> {
  /** The rules held at the end. */
  held: Answers;
  weights: number[];
}

/** Participants from the filter's priors. They do not depend on the mixture, so other rule sets reuse their fits. */
export function simulateLearners({ setup }: Workflow, count: number): Task<Learnt[]> {
  return task(learnersJob, `Simulate ${setup.scenario.type} learners`, { ...setup, count });
}

const learnersJob = defineWorkerJob(import.meta.url, "gap_learners", async (input: Setup & { count: number }) => {
  const { experiment, prior } = await openStudy(input);
  return times(input.count, (index): Learnt => {
    const random = randomStream(input.seed, "gap", input.scenario.type, index);
    const truth = prior.draw(random);
    const design = experiment.drawDesign(random) as TrialDesign;
    const filter = startWithWholeRules(USUAL_SETTINGS.mutation, truth as FilterValues, design.stimuli, random);
    const data = runSession(filter, design, random);
    const final = weightedRules(filter);
    filter.release();
    const [rules, weights] = [final.map(({ rule }) => rule), final.map(({ weight }) => weight)];
    return { id: String(index + 1), data, truth, held: answersOf(rules, design.stimuli), weights };
  });
});

export function withMismatch(learners: Task<Learnt[]>, { setup }: Workflow): Task<GapLearner[]> {
  return task(mismatchJob, `Set the ${setup.scenario.type} learners' rules against the mixture's`, {
    model: setup.model,
    learners,
  });
}

const mismatchJob = defineWorkerJob(
  import.meta.url,
  "mismatch",
  ({ model, learners }: Pick<Setup, "model"> & { learners: Learnt[] }) => {
    const set = new RuleSet(model as Setup<MixtureSettings>["model"], learners[0].data.stimuli.features);
    return learners.map(
      ({ held, weights, ...learner }): GapLearner => ({
        ...learner,
        mismatch: mismatchOf(held, weights, set.answersTo(learner.data.stimuli)),
      }),
    );
  },
);

export function mismatchOf(held: Answers, weights: number[], set: Answers): Mismatch {
  const byWeight = (of: (rule: number) => number): number => sum(weights.map((weight, rule) => weight * of(rule)));
  const distance = (rule: number, other: number): number =>
    mean(held.map((answers, stimulus) => Math.abs(answers[rule] - set[stimulus][other])));
  return {
    nearest: byWeight((rule) => Math.min(...set[0].map((_, other) => distance(rule, other)))),
    vote: mean(held.map((answers, stimulus) => Math.abs(byWeight((rule) => answers[rule]) - mean(set[stimulus])))),
  };
}

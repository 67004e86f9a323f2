import { type Static, Type } from "@sinclair/typebox";
import { choice, section } from "../../common/schema.ts";
import { defineJob } from "../../engine/job.ts";
import { type Lazy, type Task, task } from "../../engine/task.ts";
import { contingentShift } from "../../experiment/categorization/scenarios/contingent-shift.ts";
import { scenarioOfType } from "../../experiment/categorization/scenarios/list.ts";
import { staticScenario } from "../../experiment/categorization/scenarios/static.ts";
import type { Participant } from "../../experiment/data-set.ts";
import { parameterAxis } from "../../findings/charts/axes.ts";
import { methodNamed } from "../../inference/list.ts";
import type { Fit } from "../../inference/method.ts";
import { quadrature } from "../../inference/quadrature/method.ts";
import { smc } from "../../inference/smc/method.ts";
import type { SmcSettings } from "../../inference/smc/settings.ts";
import type { Analysis } from "../../workflow/analysis.ts";
import type { FitOptions } from "../../workflow/workflow.ts";
import { defineCheck } from "../check.ts";
import { type BothFits, type GapInput, runStructuralGap } from "./gap-findings.ts";
import { type GapLearner, simulateLearners, withMismatch } from "./gap-learners.ts";
import { CAPACITY, MUTATION, needsMixture, type SideBySide, sideBySide } from "./side-by-side.ts";

const SETTINGS = section("The filter's and the mixture's posteriors of eps, on the same data.", {
  participants: Type.Integer({
    minimum: 10,
    maximum: 10_000,
    default: 20,
    description: "How many learners to simulate for each scenario. Both models fit each of them.",
  }),
  scenarios: Type.Optional(
    Type.Array(choice([staticScenario.type, contingentShift.type], { description: "A scenario's type." }), {
      minItems: 1,
      uniqueItems: true,
      description: "The feedback that those learners get. By default the spec's scenario.",
    }),
  ),
  method: choice(["smc", "npe"], {
    default: "smc",
    description: "How the filter is fitted to them. npe trains a network for each scenario, which pays off for many.",
  }),
  n_particles: Type.Optional(
    Type.Integer({ ...CAPACITY, description: "Fixes the filter's capacity, which otherwise has its default prior." }),
  ),
  mu: Type.Optional(
    Type.Number({
      ...MUTATION,
      description: "Fixes the filter's mutation rate, which otherwise has its default prior.",
    }),
  ),
});

export const structuralGap = defineCheck<GapInput, Static<typeof SETTINGS>>(import.meta.url, {
  name: "structural_gap",
  title: "The gap between the filter and the mixture",
  settings: SETTINGS,
  quick: false,
  inapplicable: needsMixture,
  vet({ setup }, { scenarios = [] }, context) {
    if (setup.task.stimuli !== "observed" || scenarios.every((type) => type === setup.scenario.type)) return;
    const message = "simulating another scenario needs the task's stimuli and categories, under task.stimuli.";
    context.problem(["validation", "structural_gap", "scenarios"], message);
  },
  async input(workflow, { participants: count, scenarios = [workflow.setup.scenario.type], method, ...fixed }) {
    const { analysis, sample } = workflow;
    const simulated: Record<string, Lazy<BothFits<GapLearner>>> = {};
    for (const type of scenarios) {
      const models = await sideBySide(await workflow.variant(forLearners(analysis, type)), fixed);
      const learners = simulateLearners(models.filter, count);
      const options = {
        stream: `${type} learners`,
        draws: analysis.validation.test_draws,
        method: methodNamed(method),
      };
      simulated[type] = { people: withMismatch(learners, models.mixture), ...fitBoth(models, learners, options) };
    }
    const models = await sideBySide(workflow, fixed);
    const people = task(firstFewJob, "Pick the first participants", { participants: sample.participants });
    return {
      axis: parameterAxis(models.mixture.study.prior.free[0], [0, 0.5]),
      observed: { people, ...fitBoth(models, people, { stream: "the first participants", method: smc }) },
      simulated,
    };
  },
  run: runStructuralGap,
});

/** `options.method` is the filter's. */
function fitBoth(
  { filter, mixture }: SideBySide,
  people: Task<Participant[]>,
  options: Omit<FitOptions, "title">,
): Record<keyof SideBySide, Task<Fit[]>> {
  return {
    filter: filter.fit(people, { ...options, title: `Fit the filter to ${options.stream}` }),
    mixture: mixture.fit(people, { ...options, title: `Fit the mixture to ${options.stream}`, method: quadrature }),
  };
}

/** As many as one figure can show. */
const OVERLAID = 6;

const firstFewJob = defineJob(import.meta.url, "first_few", async ({ participants }: { participants: Participant[] }) =>
  participants.slice(0, OVERLAID),
);

/** In posterior SDs. Over many learners, errors of this size average out. */
const ROUGH_TOLERANCE = 0.1;

function forLearners(analysis: Analysis, type: string): Partial<Analysis> {
  const usual = analysis.inference.smc as SmcSettings;
  const inference = { ...analysis.inference, smc: { ...usual, tolerance: Math.max(usual.tolerance, ROUGH_TOLERANCE) } };
  if (type === analysis.scenario.type) return { inference };
  // Observed designs carry their own feedback, so another scenario takes the task's planned ones.
  const order = analysis.task.order === "observed" ? "shuffled" : analysis.task.order;
  const scenario = scenarioOfType(analysis.scenario, type);
  return { inference, scenario, task: { ...analysis.task, order }, designs: undefined };
}

import { defineJob, defineRoutine, type JobContext } from "../engine/job.ts";
import { type Task, task } from "../engine/task.ts";
import type { Participant } from "../experiment/data-set.ts";
import type { Findings } from "../findings/findings.ts";
import { leaveOneOut } from "../inference/leave-one-out.ts";
import { stepwiseMethod } from "../inference/list.ts";
import type { Fit, Method } from "../inference/method.ts";
import type { Setup } from "../models/model.ts";
import { openStudy } from "../models/study.ts";
import type { Comparison, Workflow } from "../workflow/workflow.ts";
import { elpdFindings, type Predictions } from "./elpd-table.ts";
import { exactFits, fieldOf, type Participants, rivalsOf, type WeighOptions } from "./weigh.ts";

interface Input {
  names: string[];
  scheme: "loo" | "lfo";
  candidates: Record<number, Setup>;
  participants: Participant[];
  fits: Record<number, Fit[]>;
}

/**
 * How well each candidate predicts responses that it was not fitted to. A learner's later trials depend on its earlier
 * ones, so with one among the candidates all are scored on the next trial, given those before it.
 */
export function predictiveComparison(
  comparison: Comparison,
  participants: Participants,
  options: WeighOptions,
): Task<Findings> {
  const scheme = comparison.candidates.every(({ workflow }) => workflow.study.model.likelihood) ? "loo" : "lfo";
  const stepwise = ({ method, study, exactMethod }: Workflow): Method | undefined =>
    stepwiseMethod(method, study) ?? exactMethod;
  const fits = exactFits(comparison, participants, options, scheme === "lfo" ? stepwise : undefined);
  const { candidates } = rivalsOf(comparison);
  return task(elpdJob, "Compare the predictions", {
    names: fieldOf(comparison).names,
    scheme,
    candidates,
    participants,
    fits,
  });
}

const leaveOut = defineRoutine(
  import.meta.url,
  "leave out",
  async ({ setup, data, fit }: { setup: Setup; fit: Fit } & Pick<Participant, "data">): Promise<Predictions> => {
    const terms = leaveOneOut(await openStudy(setup), data, fit);
    return {
      pointwise: terms.map(({ elpd }) => elpd),
      unreliable: terms.filter(({ reliable }) => !reliable).length,
    };
  },
);

const elpdJob = defineJob(import.meta.url, "elpd", async (input: Input, context: JobContext): Promise<Findings> => {
  const { names, scheme, candidates, participants, fits } = input;
  const predictions: Predictions[][] = [];
  for (const [model, name] of names.entries()) {
    if (scheme === "loo") {
      const inputs = participants.map(({ data }, person) => ({
        setup: candidates[model],
        data,
        fit: fits[model][person],
      }));
      predictions.push(
        await context.map(leaveOut, inputs, { total: inputs.length, unit: `participants under ${name}` }),
      );
    } else if (fits[model].every(({ stepwise }) => stepwise)) {
      predictions.push(fits[model].map(({ stepwise = [] }) => ({ pointwise: [...stepwise], unreliable: 0 })));
    } else {
      return { headlines: [`There is no elpd.csv, because no method gives trial-by-trial predictions for ${name}.`] };
    }
  }
  return elpdFindings(names, participants, predictions, scheme);
});

import { type Lazy, type Task, task } from "../engine/task.ts";
import type { Participant } from "../experiment/data-set.ts";
import { type FitRecipe, fitJob } from "../inference/fit.ts";
import { METHODS, methodNamed } from "../inference/list.ts";
import type { Fit, Method } from "../inference/method.ts";
import type { Priors, Setup } from "../models/model.ts";
import { openStudy, type Study, setupOf } from "../models/study.ts";
import type { Analysis } from "./analysis.ts";
import type { Audit } from "./audit/audit.ts";
import { posteriorJob } from "./posterior.ts";
import { simulateJob } from "./simulate.ts";

/** Whom a run fits. */
export interface Sample {
  source: "file" | "simulated" | "demo";
  participants: Participant[] | Task<Participant[]>;
}

export interface FitOptions {
  title: string;
  /** Names the random streams. */
  stream: string;
  /** By default the spec's. */
  draws?: number;
  method?: Method;
}

/** The tasks that the estimates and checks of one model share. Asking twice gives equal keys, and so one task. */
export class Workflow {
  readonly analysis: Analysis;
  readonly setup: Setup;
  readonly study: Study;
  readonly sample: Sample;
  readonly method: Method;

  static async open(analysis: Analysis, sample: Sample): Promise<Workflow> {
    return new Workflow(analysis, sample, await openStudy(analysis));
  }

  private constructor(analysis: Analysis, sample: Sample, study: Study) {
    this.analysis = analysis;
    this.setup = setupOf(analysis);
    this.study = study;
    this.sample = sample;
    this.method = methodNamed(analysis.inference.method);
  }

  /** The same sample under another model, other priors or another method. */
  variant(changes: Partial<Analysis>): Promise<Workflow> {
    return Workflow.open({ ...this.analysis, ...changes }, this.sample);
  }

  /** The spec's method if it is exact, and otherwise the best exact one for this model, if it has one. */
  get exactMethod(): Method | undefined {
    return [this.method, ...METHODS].find((method) => method.exact && !method.unavailable(this.study));
  }

  /** The sample's posteriors, as the run reports them. */
  get posterior(): Task<Fit[]> {
    const { source, participants } = this.sample;
    const audit = source === "file" && this.audit?.participants ? this.audit : undefined;
    return task(posteriorJob, "Fit the participants", {
      ...this.fitting(),
      participants: withoutKept(participants),
      stream: "participants",
      audit,
    });
  }

  /** How a network's fits are held against exact ones, if there are both. */
  get audit(): Audit | undefined {
    const method = this.exactMethod;
    if (!method || method === this.method) return undefined;
    return { ...this.analysis.inference.audit, exact: this.fitting({ method }).inference };
  }

  get testSets(): Task<Participant[]> {
    return this.simulate("Simulate test data", "test", this.analysis.validation.test_sets);
  }

  get testFits(): Task<Fit[]> {
    const draws = this.analysis.validation.test_draws;
    return this.fit(this.testSets, { title: "Fit the test data", stream: "test", draws });
  }

  /** `priors` replace the spec's, parameter by parameter; a number fixes one. */
  simulate(title: string, stream: string, count: number, priors: Priors = {}): Task<Participant[]> {
    return task(simulateJob, title, { ...this.setup, priors: { ...this.setup.priors, ...priors }, stream, count });
  }

  fit(participants: Participant[] | Task<Participant[]>, options: FitOptions): Task<Fit[]> {
    return task(fitJob, options.title, {
      ...this.fitting(options),
      participants: withoutKept(participants),
      stream: options.stream,
    });
  }

  /** The input of `fitBatch` but for the participants and stream, for jobs that fit data of their own making. */
  fitting({ method = this.method, draws }: Pick<FitOptions, "method" | "draws"> = {}): Fitting {
    const { inference } = this.analysis;
    return {
      ...this.setup,
      inference: { method: method.name, draws: draws ?? inference.draws, [method.name]: inference[method.name] },
      trained: method.train?.(this.setup, this.analysis, this.study),
    };
  }
}

/** A fit reads no carried column, so adding one to `data.keep` fits nobody again. */
function withoutKept(participants: Sample["participants"]): Sample["participants"] {
  const hasKept = Array.isArray(participants) && participants[0]?.kept;
  return hasKept ? participants.map(({ kept: _, ...rest }) => rest) : participants;
}

type Fitting = Omit<FitRecipe, "trained"> & { trained: Lazy<unknown> };

/** A spec with `candidates`. */
export interface Comparison {
  candidates: { name: string; prior: number; workflow: Workflow }[];
  sample: Sample;
}

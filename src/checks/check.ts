import type { TObject } from "@sinclair/typebox";
import type { SpecContext } from "../common/schema.ts";
import { defineWorkerJob, type WorkContext } from "../engine/job.ts";
import { type Lazy, type Task, task } from "../engine/task.ts";
import type { Findings, Verdict } from "../findings/findings.ts";
import type { Workflow } from "../workflow/workflow.ts";

export type Judged = Findings & { verdict: Verdict };

interface Declaration<Subject, Settings = unknown> {
  /** As listed under `validation.checks`. */
  name: string;
  /** Its heading in the report. */
  title: string;
  /** A `section` of the keys under `validation.<name>:`, if it has any. */
  settings?: TObject;
  /** Whether a spec without a list of checks gets it, where it applies. */
  quick: boolean | ((subject: Subject) => boolean);
  /** Whether it only simulates. A spec without data that lists only such checks estimates nothing. */
  forward?: boolean;
  /** Why it cannot apply, as a clause: "needs a likelihood, which this model does not give". */
  inapplicable?(subject: Subject): string | undefined;
  /** Reports faults in its settings that the schema cannot see, such as an unknown parameter. */
  vet?(subject: Subject, settings: Settings, context: SpecContext): void;
}

/** `Subject` is a `Workflow` for a check of one model, and a `Comparison` for a check of candidates. */
export interface Check<Subject = Workflow> extends Declaration<Subject> {
  plan(subject: Subject, settings: unknown): Promise<Task<Findings>>;
}

interface Definition<Subject, Settings, Input> extends Declaration<Subject, Settings> {
  /** The settings and tasks that it reads. */
  input(subject: Subject, settings: Settings): Lazy<NoInfer<Input>> | Promise<Lazy<NoInfer<Input>>>;
  /** Runs on one worker. Work that needs all cores goes into a task of its own, named in `input`. */
  run(input: Input, context: WorkContext): Judged | Promise<Judged>;
}

/** `module` is the caller's `import.meta.url`. */
export function defineCheck<Input, Settings = undefined, Subject = Workflow>(
  module: string,
  { input, run, ...declaration }: Definition<Subject, Settings, Input>,
): Check<Subject> {
  const job = defineWorkerJob<Input, Findings>(module, declaration.name, run);
  return {
    ...declaration,
    plan: async (subject, settings) =>
      task(job, `Check ${declaration.name}`, await input(subject, settings as Settings)),
  };
}

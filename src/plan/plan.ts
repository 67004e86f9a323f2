import { classifierOf } from "../comparison/weigh.ts";
import { inOrder, type Lazy, Task } from "../engine/task.ts";
import type { Section } from "../findings/findings.ts";
import { type Publication, publish } from "../report/publish.ts";
import type { Run } from "../spec/load.ts";
import { trainerOf } from "../spec/resolve/resolve.ts";
import { resolvedValues } from "../spec/write.ts";
import { requireServed } from "../workflow/served.ts";
import { sectionsOf } from "./sections.ts";

export interface Plan {
  run: Run;
  sections: Section[];
  publication: Task<Publication>;
  /** What goes into the folder's `network/`. */
  trained?: Lazy<unknown>;
  /** The whole graph, with every task after those that it needs. */
  tasks: Task[];
}

const OUTSIDE_ADVICE =
  "Set task.order to observed, which trains on these participants' own designs, or use an exact inference.method.";

export async function planRun(run: Run): Promise<Plan> {
  const trainer = trainerOf(run);
  if (run.read && trainer) requireServed(run.read.participants, trainer.study.experiment, OUTSIDE_ADVICE);
  const sections = await sectionsOf(run);
  // Paths stay out of the page, and so out of its key.
  const spec = resolvedValues(run, () => "…");
  const subject = run.kind === "model" ? run.workflow : run.comparison;
  const publication = publish({ sections, settings: run.spec.report, spec, subject });
  const trained = run.kind === "model" ? trainer?.fitting().trained : classifierOf(run.comparison);
  const attachments = sections.flatMap((section) => section.attachments ?? []);
  // The run folder describes the sample, even if no section reads it.
  const sample = [subject.sample.participants].filter((part) => part instanceof Task);
  return { run, sections, publication, trained, tasks: inOrder([...sample, ...attachments, publication]) };
}

import { stringify } from "yaml";
import { defineWorkerJob } from "../engine/job.ts";
import { type Task, task } from "../engine/task.ts";
import type { Files, Section, Table, Verdict } from "../findings/findings.ts";
import type { Comparison, Workflow } from "../workflow/workflow.ts";
import { describeAnalysis } from "./methods/analysis.ts";
import { methodsText } from "./methods/methods.ts";
import { pageTemplate, renderPage } from "./page.ts";
import { type Rendered, renderJob } from "./render.ts";
import type { ReportSettings } from "./settings.ts";

export interface Publication {
  /** All but the sections' `attachments`. Pass them through `namedFiles` before writing them. */
  files: Files;
  checks: ({ check: string } & Verdict)[];
  headlines: string[];
  /** Those that the terminal shows. */
  tables: Table[];
}

export interface Manuscript {
  sections: Section[];
  settings: ReportSettings;
  /** The resolved spec, without paths or names. */
  spec: object;
  /** What methods.md describes. */
  subject: Workflow | Comparison;
}

/** Each section is drawn in a task of its own, so that they share the cores and a new check redraws nothing else. */
export function publish({ sections, settings, spec, subject }: Manuscript): Task<Publication> {
  const rendered = sections.map(({ title, findings }) =>
    task(renderJob, `Draw "${title}"`, { findings, report: settings }),
  );
  return task(publishJob, "Write the report", {
    headings: sections.map(({ name, title }) => ({ name, title })),
    rendered: { ...rendered } as Record<number, Task<Rendered>>,
    spec,
    analysis: describeAnalysis(
      subject,
      spec,
      sections.map(({ findings }) => findings),
    ),
    template: pageTemplate(),
  });
}

interface PublishInput {
  headings: { name: string; title: string }[];
  /** By the index of its heading. */
  rendered: Record<number, Rendered>;
  spec: object;
  analysis: string[];
  template: string;
}

const publishJob = defineWorkerJob<PublishInput, Publication>(import.meta.url, "publish", async (input) => {
  // Several checks give the metrics table, and the page shows it once.
  const shown = new Set<string>();
  const sections = input.headings.map((heading, index) => {
    const { tables, ...rest } = input.rendered[index];
    return { ...heading, ...rest, tables: tables.filter(({ name }) => !shown.has(name) && shown.add(name)) };
  });
  const checks = sections.flatMap(({ name, verdict }) => (verdict ? [{ check: name, ...verdict }] : []));
  return {
    files: {
      ...Object.fromEntries(sections.flatMap(({ files }) => Object.entries(files))),
      "checks.json": `${JSON.stringify(checks, null, 2)}\n`,
      "methods.md": methodsText(input.analysis, sections),
      "report.html": await renderPage({ sections, spec: stringify(input.spec) }, input.template),
    },
    checks,
    headlines: sections.flatMap(({ headlines }) => headlines),
    tables: sections.flatMap(({ tables }) => tables.filter(({ headline }) => headline)),
  };
});

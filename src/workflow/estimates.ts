import { times } from "../common/lists.ts";
import { listOf, significant } from "../common/words.ts";
import { defineJob, defineRoutine } from "../engine/job.ts";
import { task } from "../engine/task.ts";
import type { Participant } from "../experiment/data-set.ts";
import { named, unitOf } from "../experiment/naming.ts";
import type { Files, Findings, Section, Table } from "../findings/findings.ts";
import type { Fit } from "../inference/method.ts";
import type { Setup } from "../models/model.ts";
import type { JointPrior } from "../models/prior.ts";
import { openStudy, setupOf } from "../models/study.ts";
import { randomStream } from "../stats/random.ts";
import { drawsCsv } from "./estimates/draws-csv.ts";
import { flagHeadlines, forestPlot, overviewTables } from "./estimates/overview.ts";
import { evidenceTable, summarise, summaryTable } from "./estimates/tables.ts";
import { batchesOf, type Fitted, fittedSample } from "./fitted.ts";
import type { Sample, Workflow } from "./workflow.ts";

export function estimatesSection(workflow: Workflow): Section {
  const fitted = fittedSample(workflow);
  return {
    name: "estimates",
    title: "Estimates",
    findings: task(estimatesJob, "Summarise the estimates", { ...fitted, source: workflow.sample.source }),
    attachments: task(drawsJob, "Write the draws", fitted),
  };
}

const BATCH = 200;

const summariseBatch = defineRoutine(import.meta.url, "summarise", ({ fits }: Fitted) =>
  fits.map(({ draws }) => draws.map(summarise)),
);

const estimatesJob = defineJob<Fitted & Pick<Sample, "source">, Findings>(
  import.meta.url,
  "estimates",
  async (input, context) => {
    const { participants, fits } = input;
    const { prior } = await openStudy(input);
    const summaries = (await context.map(summariseBatch, batchesOf(input, BATCH))).flat();
    const people = participants.map((participant, at) => ({
      ...named(participant),
      truth: participant.truth,
      flag: fits[at].flag,
      summaries: summaries[at],
    }));
    const tables = [
      summaryTable(participants, fits, prior, summaries),
      evidenceTable(participants, fits),
      ...overviewTables(people, prior.free),
      ...(input.model.type === "rule_filter" ? bookTables(fits[0], prior) : []),
    ];
    return {
      headlines: flagHeadlines(people),
      notes: [
        ...sourceNote(input.source, participants[0], prior),
        ...(await context.offload(describeStudy, setupOf(input))),
      ],
      tables: tables.filter((table) => table !== undefined),
      figures: [forestPlot(people, prior.free)],
    };
  },
);

const writeBatch = defineRoutine(import.meta.url, "draws", async (batch: Fitted & { header: boolean }) =>
  drawsCsv(batch.participants, batch.fits, (await openStudy(batch)).prior, batch),
);

const drawsJob = defineJob<Fitted, Files>(import.meta.url, "draws", async (input, context) => {
  const batches = batchesOf(input, BATCH).map((batch, index) => ({ ...batch, header: index === 0 }));
  return { "draws.csv": Buffer.concat(await context.map(writeBatch, batches)) };
});

function sourceNote(source: Sample["source"], first: Participant, { free }: JointPrior): string[] {
  if (source === "file") return [];
  const { truth = {} } = first;
  const unit = unitOf(named(first));
  if (source === "simulated") return [`These ${unit}s are simulated, so their true values are known.`];
  const values = listOf(free.map(({ name }) => `${name} = ${significant(truth[name])}`));
  return [`The spec names no data file, so this is one simulated ${unit}, whose true values are ${values}.`];
}

const DESIGNS_DESCRIBED = 200;

const describeStudy = defineRoutine(import.meta.url, "describe", async (setup: Setup) => {
  const { model, experiment, prior } = await openStudy(setup);
  const random = randomStream(setup.seed, "describe");
  const simulated = times(DESIGNS_DESCRIBED, () =>
    model.simulate(prior.draw(random), experiment.drawDesign(random), random),
  );
  return [...(model.notes ?? []), ...experiment.describe(simulated)];
});

/** The first participant's draws, as the book's R code reads them. A fixed parameter gives a constant column. */
function bookTables({ draws }: Fit, prior: JointPrior): Table[] {
  const points = times(draws[0].length, (draw) => prior.valuesAt(draws.map((column) => column[draw])));
  const table = (name: string, columns: string[]): Table => ({
    name: `posterior_${name}`,
    columns,
    rows: points.map((values) => columns.map((column) => values[column])),
  });
  const names = ["eps", "n_particles", "mu"];
  return [table("demo", names), ...names.map((name) => table(name, [name]))];
}

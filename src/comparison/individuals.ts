import { countOf, listOf, significant } from "../common/words.ts";
import { defineWorkerJob } from "../engine/job.ts";
import type { Participant } from "../experiment/data-set.ts";
import { named, unitOf } from "../experiment/naming.ts";
import { chart } from "../findings/charts/chart.ts";
import { dots, reference } from "../findings/charts/layers.ts";
import type { Figure, Findings, Table } from "../findings/findings.ts";
import { type Field, indexOfLargest, logBayesFactors, modelProbabilities, type Support } from "./support.ts";

export interface Weighed {
  field: Field;
  participants: Participant[];
  supports: Support[];
}

const MOST_IN_TERMINAL = 12;
const MOST_NAMED = 40;
const MOST_DRAWN = 400;

/** Each participant's model probabilities and Bayes factors. */
export const individualsJob = defineWorkerJob(
  import.meta.url,
  "individuals",
  (input: Weighed & { isDemo: boolean }): Findings => {
    const { field, supports, isDemo } = input;
    const isExact = supports[0].se !== undefined;
    const priors = listOf(field.names.map((name, model) => `${significant(field.priors[model])} for ${name}`));
    return {
      headlines: [
        ...(isDemo
          ? [
              `The spec has no data, so this is a demo ${unitOf(named(input.participants[0]))}, simulated from ${field.names[0]}.`,
            ]
          : []),
        overview(input),
        ...warnings(input),
      ],
      notes: [
        `Prior model probabilities are ${priors}. Log Bayes factors are natural logarithms, against ${field.names[0]}.`,
        isExact
          ? "They come from each model's exact evidence."
          : "They come from a classifier trained on simulations of each model.",
      ],
      tables: [comparisonTable(input), flagTable(input), ...(isExact ? [evidenceTable(input)] : [])],
      figures: [probabilityFigure(input)],
    };
  },
);

function overview({ field, participants, supports }: Weighed): string {
  const probabilities = supports.map((support) => modelProbabilities(support, field));
  if (participants.length > 1) {
    const winners = probabilities.map(indexOfLargest);
    const tallies = field.names.map(
      (name, model) => `${name} for ${winners.filter((winner) => winner === model).length}`,
    );
    return `Of ${countOf(participants.length, unitOf(named(participants[0])))}, the most probable model is ${listOf(tallies)}.`;
  }
  const [chances] = probabilities;
  const [best, next] = [...chances.keys()].sort((a, b) => chances[b] - chances[a]);
  const factor = Math.exp(supports[0].logEvidence[best] - supports[0].logEvidence[next]);
  const against = `a Bayes factor of ${factor < 1e6 ? significant(factor) : "over a million"} against ${field.names[next]}`;
  return `The most probable model is ${field.names[best]} (${chances[best].toFixed(3)}), with ${against}.`;
}

function warnings({ participants, supports }: Weighed): string[] {
  const lines = supports.flatMap(({ flag }, person) =>
    flag ? `Do not trust the result for ${participants[person].id} (${flag}).` : [],
  );
  const more = lines.length - MOST_IN_TERMINAL;
  return more > 1 ? [...lines.slice(0, MOST_IN_TERMINAL), `${more} more are listed in flags.csv.`] : lines;
}

function comparisonTable({ field, participants, supports }: Weighed): Table {
  const rows = supports.flatMap((support, person) => {
    const [probabilities, factors] = [modelProbabilities(support, field), logBayesFactors(support)];
    return field.names.map((name, model) => [participants[person].id, name, probabilities[model], factors[model]]);
  });
  return {
    name: "comparison",
    title: "Posterior model probabilities",
    headline: rows.length <= MOST_IN_TERMINAL,
    columns: ["subject", "model", "probability", "log_bayes_factor"],
    rows,
  };
}

function flagTable({ participants, supports }: Weighed): Table {
  const rows = supports.flatMap(({ flag }, person) => (flag ? [[participants[person].id, flag]] : []));
  return { name: "flags", columns: ["subject", "flag"], rows };
}

function evidenceTable({ field, participants, supports }: Weighed): Table {
  const rows = supports.flatMap(({ logEvidence, se }, person) =>
    field.names.map((name, model) => [participants[person].id, name, logEvidence[model], se?.[model]]),
  );
  return { name: "evidence", columns: ["subject", "model", "log_evidence", "se"], rows };
}

function probabilityFigure({ field, participants, supports }: Weighed): Figure {
  const people = supports
    .map((support, person) => ({ id: participants[person].id, chances: modelProbabilities(support, field) }))
    .sort((a, b) => b.chances[0] - a.chances[0]);
  const isNamed = people.length <= MOST_NAMED;
  const every = Math.ceil(people.length / MOST_DRAWN);
  const points = people.flatMap(({ id, chances }, rank) =>
    rank % every ? [] : field.names.map((series, model) => ({ x: chances[model], y: isNamed ? id : rank + 1, series })),
  );
  const y = isNamed
    ? { title: "Participant", categories: people.map(({ id }) => id) }
    : { title: "Participants, in order" };
  const layers = [reference({ x: 1 / field.names.length }), dots(points, { size: isNamed ? 6 : 3 })];
  return {
    name: "model_probabilities",
    caption: `The posterior probability of each model, with participants ordered by that of ${field.names[0]}. At the dashed line all models are equally probable.`,
    chart: chart({ x: { title: "Posterior model probability", domain: [0, 1] }, y, layers }, { legend: "Model" }),
  };
}

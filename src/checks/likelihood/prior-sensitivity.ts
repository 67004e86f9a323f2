import { listOf } from "../../common/words.ts";
import { task } from "../../engine/task.ts";
import type { DataSet, Participant } from "../../experiment/data-set.ts";
import { type Named, named, nameParticipants, unitOf } from "../../experiment/naming.ts";
import { chart } from "../../findings/charts/chart.ts";
import { dots, reference } from "../../findings/charts/layers.ts";
import type { Figure, Verdict } from "../../findings/findings.ts";
import type { Fit } from "../../inference/method.ts";
import { PosteriorDensity } from "../../inference/posterior-density.ts";
import type { Study } from "../../models/study.ts";
import { sd, sum } from "../../stats/describe.ts";
import { powerSensitivity, SENSITIVE } from "../../stats/power-scaling.ts";
import { fittedSample } from "../../workflow/fitted.ts";
import { defineCheck, type Judged } from "../check.ts";
import { defineEachFit, titleIfShort } from "./people.ts";

/** Undefined where there is nothing to scale: a flat prior, or a model without a likelihood. */
interface Sensitivity {
  parameter: string;
  prior?: number;
  likelihood?: number;
}

interface Input {
  participants: Participant[];
  sensitivities: Sensitivity[][];
}

export const priorSensitivity = defineCheck<Input>(import.meta.url, {
  name: "prior_sensitivity",
  title: "Sensitivity to the prior",
  quick: false,
  input: (workflow) => ({
    participants: workflow.sample.participants,
    sensitivities: task(scaleJob, "Scale the prior and the likelihood", fittedSample(workflow)),
  }),
  run: runPriorSensitivity,
});

const scaleJob = defineEachFit(import.meta.url, "power_scale", sensitivitiesOf);

export function sensitivitiesOf(study: Study, data: DataSet, { draws }: Pick<Fit, "draws">): Sensitivity[] {
  const { free } = study.prior;
  // On the unconstrained scale, so that log_uniform is flat for a parameter that is fitted as a logarithm.
  const logPriors = free.map(({ distribution, stretch }, at) =>
    draws[at].map((value) => distribution.logDensity(value) - Math.log(stretch(value))),
  );
  const logPrior = draws[0].map((_, draw) => sum(logPriors.map((logs) => logs[draw])));
  const density = study.model.likelihood && new PosteriorDensity(study, data);
  const logLikelihood =
    density &&
    draws[0].map((_, draw) => {
      density.moveToDraw(draws, draw);
      return density.logLikelihood();
    });
  const [prior, likelihood] = [logPrior, logLikelihood].map((logs) => logs && powerSensitivity(draws, logs));
  return free.map(({ name }, at) => ({
    parameter: name,
    prior: sd(logPriors[at]) > 1e-9 ? prior?.[at] : undefined,
    likelihood: likelihood?.[at],
  }));
}

type Row = Sensitivity & Named;

export function runPriorSensitivity({ participants, sensitivities }: Input): Judged {
  const all = participants.flatMap((participant, person) =>
    sensitivities[person].map((found): Row => ({ ...named(participant), ...found })),
  );
  const rows = all.map((row) => [row.id, row.parameter, row.prior, row.likelihood, diagnosisOf(row)]);
  const flat = parametersOf(all.filter(({ prior }) => prior === undefined));
  const notes = [
    `Power scaling makes the prior or the likelihood a little stronger and weaker, and measures how far the posterior moves. From ${SENSITIVE} on, it counts as sensitive.`,
    flat && `A flat prior cannot be scaled, so this does not apply to ${flat}.`,
    all[0].likelihood === undefined &&
      "This model gives no likelihood values, so only the prior is scaled. That cannot tell weak data from a conflict between prior and data.",
  ];
  const columns = ["subject", "parameter", "prior", "likelihood", "diagnosis"];
  return {
    verdict: checkSensitivity(all, participants.length),
    notes: notes.filter((note): note is string => Boolean(note)),
    tables: [{ name: "prior_sensitivity", title: titleIfShort(rows, "Power-scaling sensitivity"), columns, rows }],
    figures: [sensitivityFigure(all)],
  };
}

const MEANINGS = {
  "possible conflict": "and on the likelihood, so the two may pull apart",
  "weak likelihood": "more than on the data, which say little",
  "sensitive to the prior": "(through weak data or a conflict; without likelihood values there is no telling which)",
};

function diagnosisOf({ prior, likelihood }: Sensitivity): keyof typeof MEANINGS | "not applicable" | "robust" {
  if (prior === undefined || Number.isNaN(prior)) return "not applicable";
  if (prior < SENSITIVE) return "robust";
  if (likelihood === undefined) return "sensitive to the prior";
  return likelihood >= SENSITIVE ? "possible conflict" : "weak likelihood";
}

/** At this sensitivity, doing without the prior would move the posterior by about two of its SDs. */
const OVERRULING = 0.5;

function checkSensitivity(all: Row[], total: number): Verdict {
  const from = (limit: number): Row[] => all.filter(({ prior = 0 }) => prior >= limit);
  const peopleIn = (rows: Row[]): Named[] => [...new Map(rows.map((row) => [row.id, row])).values()];
  const subject = (rows: Row[]): string =>
    `For ${nameParticipants(peopleIn(rows), total)}, the posterior of ${parametersOf(rows)}`;
  if (peopleIn(from(OVERRULING)).length > total / 2) {
    return {
      verdict: "fail",
      message: `${subject(from(OVERRULING))} is held far from the data by the prior; widen it.`,
    };
  }
  for (const [diagnosis, meaning] of Object.entries(MEANINGS)) {
    const rows = all.filter((row) => diagnosisOf(row) === diagnosis);
    if (rows.length === 0) continue;
    const advice = "see whether your conclusions hold under another prior";
    return { verdict: "warn", message: `${subject(rows)} depends on the prior ${meaning}; ${advice}.` };
  }
  const message = all.some(({ prior }) => prior !== undefined)
    ? "A somewhat stronger or weaker prior would give much the same posterior."
    : "Not applicable: the priors are flat, so there is nothing to scale.";
  return { verdict: "pass", message };
}

const MOST_DOTS = 1000;

function sensitivityFigure(all: Row[]): Figure {
  const points = all
    .slice(0, MOST_DOTS)
    .flatMap(({ parameter: y, prior, likelihood }) =>
      Object.entries({ Prior: prior, Likelihood: likelihood }).flatMap(([series, x]) => (x ? [{ x, y, series }] : [])),
    );
  return {
    name: "prior_sensitivity",
    caption: `How far each ${unitOf(all[0])}'s posterior moves under power scaling. Right of the dashed line, it is sensitive.`,
    chart: chart({
      x: { title: "Sensitivity", domain: [0, 1.1 * Math.max(SENSITIVE, ...points.map(({ x }) => x))] },
      y: { title: "", categories: [...new Set(all.map(({ parameter }) => parameter))] },
      layers: [reference({ x: SENSITIVE }), dots(points, { dodge: true, opacity: 0.7 })],
    }),
  };
}

function parametersOf(rows: Row[]): string {
  return listOf([...new Set(rows.map(({ parameter }) => parameter))]);
}

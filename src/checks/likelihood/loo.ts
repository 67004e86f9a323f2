import { countOf } from "../../common/words.ts";
import { featuresOf } from "../../experiment/categorization/stimuli.ts";
import type { DataSet, Participant } from "../../experiment/data-set.ts";
import { nameParticipants } from "../../experiment/naming.ts";
import { chart, type Panel } from "../../findings/charts/chart.ts";
import { COLORS, dots, type Layer, reference } from "../../findings/charts/layers.ts";
import type { Figure, Table, Verdict } from "../../findings/findings.ts";
import { largest } from "../../stats/describe.ts";
import { totalOf } from "../../stats/loo.ts";
import { RELIABLE_PARETO_K } from "../../stats/psis.ts";
import { defineCheck, type Judged } from "../check.ts";
import { needsLikelihood } from "./applies.ts";
import { type LeftOutTrial, type Predicted, predictedSample } from "./left-out.ts";
import { severity, titleIfShort } from "./people.ts";

type Input = Predicted & { parameters: number };

export const loo = defineCheck<Input>(import.meta.url, {
  name: "loo",
  title: "Leave-one-out prediction",
  quick: false,
  inapplicable: needsLikelihood,
  input: (workflow) => ({ ...predictedSample(workflow), parameters: workflow.study.prior.free.length }),
  run: runLoo,
});

interface Person extends Participant {
  trials: LeftOutTrial[];
  worstK: number;
}

export function runLoo({ participants, leftOut, parameters }: Input): Judged {
  const people = participants.map((participant, at): Person => {
    const trials = leftOut[at];
    return {
      ...participant,
      trials,
      worstK: largest(trials.map(({ paretoK }) => paretoK)),
    };
  });
  const rows = people.flatMap(({ id, data, trials }) =>
    trials.map(({ trial, elpd, penalty, paretoK }) => [
      id,
      trial,
      stimulusAt(data, trial),
      elpd,
      penalty,
      finite(paretoK),
    ]),
  );
  return {
    verdict: checkLoo(people, parameters),
    notes: [
      "elpd is the log probability of each response as predicted from all the others, summed; higher is better. p_loo is the effective number of parameters, and looic is −2 × elpd.",
    ],
    tables: [
      totalsTable(people),
      { name: "loo_pointwise", columns: ["subject", "trial", "stimulus", "elpd_loo", "p_loo", "pareto_k"], rows },
    ],
    figures: [paretoFigure(people.reduce((worst, person) => (person.worstK > worst.worstK ? person : worst)))],
  };
}

function checkLoo(people: Person[], parameters: number): Verdict {
  for (const { id, trials } of people) {
    const impossible = trials.find(({ elpd }) => !Number.isFinite(elpd));
    if (!impossible) continue;
    const message = `The model cannot predict trial ${impossible.trial} of participant ${id}, because it rules out some of their responses; free a fixed parameter.`;
    return { verdict: "fail", message };
  }
  const swayed = people.filter(({ trials }) => trials.some(({ reliable }) => !reliable));
  if (swayed.length > 0) {
    const who = nameParticipants(swayed, people.length);
    const message = `Single trials sway the posterior of ${who} (Pareto k above ${RELIABLE_PARETO_K}), so the elpd is unreliable; with one or two parameters, inference.method: quadrature gives it exactly.`;
    return { verdict: severity(swayed.filter(({ worstK }) => worstK > 1).length, people.length), message };
  }
  const strained = people.filter(({ trials }) => total(trials, "penalty").estimate > 3 * parameters + 1);
  if (strained.length > 0) {
    const who = nameParticipants(strained, people.length);
    const message = `For ${who}, p_loo is far above the model's ${countOf(parameters, "parameter")}, so the model or its posterior is wrong; look at the predictive checks.`;
    return { verdict: severity(strained.length, people.length), message };
  }
  const all = people.flatMap(({ trials }) => trials);
  const { estimate, se } = total(all, "elpd");
  const message = `The elpd is ${estimate.toFixed(1)} (SE ${(se || 0).toFixed(1)}) over ${countOf(all.length, "trial")}, and each trial's part of it is reliable.`;
  return { verdict: "pass", message };
}

function totalsTable(people: Person[]): Table {
  const rows = people.map(({ id, trials, worstK }) => {
    const [elpd, penalty] = [total(trials, "elpd"), total(trials, "penalty")];
    return [id, elpd.estimate, elpd.se, penalty.estimate, penalty.se, -2 * elpd.estimate, 2 * elpd.se, finite(worstK)];
  });
  const columns = ["subject", "elpd_loo", "se_elpd_loo", "p_loo", "se_p_loo", "looic", "se_looic", "max_pareto_k"];
  return { name: "loo", title: titleIfShort(rows, "Leave-one-out prediction"), columns, rows };
}

const MOST_STIMULI = 32;

function paretoFigure({ id, data, trials }: Person): Figure {
  const shown = trials.filter(({ paretoK }) => Number.isFinite(paretoK));
  const marks = (axis: "x" | "y"): Layer[] =>
    [0.5, RELIABLE_PARETO_K, 1].map((k) =>
      reference(axis === "x" ? { x: k } : { y: k }, { color: k === RELIABLE_PARETO_K ? COLORS.red : COLORS.grey }),
    );
  const byTrial = dots(shown.map(({ trial, paretoK }) => ({ x: trial, y: paretoK })));
  const panels: Panel[] = [
    { x: { title: "Trial", format: "integer" }, y: { title: "Pareto k" }, layers: [...marks("y"), byTrial] },
  ];
  if (data.kind === "trials" && data.stimuli.count <= MOST_STIMULI) {
    const points = shown.map(({ trial, paretoK }) => ({ x: paretoK, y: stimulusAt(data, trial) ?? "" }));
    const y = {
      title: `Stimulus (${data.stimuli.features.join(" ")})`,
      categories: [...new Set(points.map(({ y }) => y))].sort(),
    };
    panels.push({ x: { title: "Pareto k" }, y, layers: [...marks("x"), dots(points)] });
  }
  const caption = `How much the posterior of participant ${id} leans on each trial. Above 0.7, its leave-one-out prediction from the draws may be unreliable.`;
  return { name: "loo_pareto_k", caption, chart: chart(panels, { aspect: 0.8 }) };
}

function total(trials: LeftOutTrial[], field: "elpd" | "penalty"): { estimate: number; se: number } {
  return totalOf(trials.map((trial) => trial[field]));
}

function stimulusAt(data: DataSet, trial: number): string | undefined {
  return data.kind === "trials" ? featuresOf(data.stimuli, data.shown[trial - 1]).join(" ") : undefined;
}

function finite(value: number): number | undefined {
  return Number.isFinite(value) ? value : undefined;
}

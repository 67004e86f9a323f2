import { countOf, percent } from "../../common/words.ts";
import { ABSENT, type Participant, type Trials } from "../../experiment/data-set.ts";
import { nameParticipants } from "../../experiment/naming.ts";
import { chart } from "../../findings/charts/chart.ts";
import { line, reference } from "../../findings/charts/layers.ts";
import type { Figure, Verdict } from "../../findings/findings.ts";
import { stepwiseMethod } from "../../inference/list.ts";
import type { Fit } from "../../inference/method.ts";
import { smc } from "../../inference/smc/method.ts";
import { mean } from "../../stats/describe.ts";
import { totalOf } from "../../stats/loo.ts";
import { defineCheck, type Judged } from "../check.ts";
import { titleIfShort } from "../likelihood/people.ts";

interface Input {
  participants: Participant[];
  fits: Fit[];
}

export const lfo = defineCheck<Input>(import.meta.url, {
  name: "lfo",
  title: "Predicting the next trial",
  quick: ({ method }) => method.name === "smc",
  inapplicable: ({ study }) => smc.unavailable(study),
  input(workflow) {
    const { participants } = workflow.sample;
    const method = stepwiseMethod(workflow.method, workflow.study);
    const options = { title: "Fit the participants exactly", stream: "participants", method };
    return {
      participants,
      fits: method === workflow.method ? workflow.posterior : workflow.fit(participants, options),
    };
  },
  run: runLfo,
});

interface Person {
  id: string;
  /** The trials with a response, counted from 1. */
  steps: { trial: number; elpd: number }[];
  monteCarloError?: number;
}

const GUESS = Math.log(0.5);

export function runLfo({ participants, fits }: Input): Judged {
  const people = participants.map(({ id, data }, person): Person => {
    const { stepwise, evidence } = fits[person];
    const steps = (data as Trials).response.flatMap((response, trial) =>
      response === ABSENT ? [] : [{ trial: trial + 1, elpd: stepwise?.[trial] ?? -Infinity }],
    );
    return { id, steps, monteCarloError: evidence?.se };
  });
  const totals = people.map(({ id, steps, monteCarloError }) => {
    const { estimate, se } = totalOf(steps.map(({ elpd }) => elpd));
    return [id, estimate, se, monteCarloError, steps.length, GUESS * steps.length];
  });
  const pointwise = people.flatMap(({ id, steps }) => steps.map(({ trial, elpd }) => [id, trial, elpd]));
  return {
    verdict: checkLfo(people),
    notes: [
      "elpd_lfo is the log probability of each response as predicted from those before it, summed; higher is better.",
    ],
    tables: [
      {
        name: "lfo",
        title: titleIfShort(totals, "Leave-future-out prediction"),
        columns: ["subject", "elpd_lfo", "se_elpd_lfo", "mcse", "trials", "elpd_guessing"],
        rows: totals,
      },
      { name: "lfo_pointwise", columns: ["subject", "trial", "elpd_lfo"], rows: pointwise },
    ],
    figures: [gainFigure(people)],
  };
}

/** If the model is true, guessing beats it by a factor k with probability at most 1/k. */
const BEATEN = Math.log(100);

function checkLfo(people: Person[]): Verdict {
  const gainOf = ({ steps }: Person): number => steps.reduce((total, { elpd }) => total + elpd - GUESS, 0);
  const beaten = people.filter((person) => gainOf(person) < -BEATEN);
  if (beaten.length > 0) {
    const message = `Guessing predicts the responses of ${nameParticipants(beaten, people.length)} far better than the model does; free a fixed parameter, widen the priors or try another model.`;
    return { verdict: beaten.length > people.length / 2 ? "fail" : "warn", message };
  }
  const all = people.flatMap(({ steps }) => steps.map(({ elpd }) => elpd));
  const { estimate, se } = totalOf(all);
  const message = `The elpd is ${estimate.toFixed(1)} (SE ${(se || 0).toFixed(1)}) over ${countOf(all.length, "trial")}: the next response typically got a probability of ${percent(Math.exp(mean(all)))}, against 50% for guessing.`;
  return { verdict: "pass", message };
}

const MOST_LINES = 30;
const MOST_POINTS = 100;

function gainFigure(people: Person[]): Figure {
  const lines = people.slice(0, MOST_LINES).map(({ steps }) => {
    let gain = 0;
    const points = steps.map(({ trial, elpd }) => {
      gain += elpd - GUESS;
      return { x: trial, y: gain };
    });
    const every = Math.ceil(points.length / MOST_POINTS);
    const shown = points.filter(({ y }, at) => Number.isFinite(y) && (points.length - 1 - at) % every === 0);
    return line(shown, { opacity: people.length > 3 ? 0.5 : 1 });
  });
  const whose = people.length > MOST_LINES ? `each of the first ${MOST_LINES} participants` : "each participant";
  return {
    name: "lfo",
    caption: `How much better than guessing the model has predicted the responses so far, with a line for ${whose}. A line climbs once the model has caught on to what the person is doing.`,
    chart: chart({
      x: { title: "Trial", format: "integer" },
      y: { title: "Log probability gained" },
      layers: [reference({ y: 0 }), ...lines],
    }),
  };
}

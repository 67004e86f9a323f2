import { countOf, percent } from "../../common/words.ts";
import { defineJob, defineRoutine } from "../../engine/job.ts";
import { sendOnce } from "../../engine/send-once.ts";
import { task } from "../../engine/task.ts";
import type { Participant, Trials } from "../../experiment/data-set.ts";
import { nameParticipants } from "../../experiment/naming.ts";
import { chart } from "../../findings/charts/chart.ts";
import type { Figure, Verdict } from "../../findings/findings.ts";
import { learnerModel } from "../../inference/smc/population.ts";
import { samplePosterior } from "../../inference/smc/sample.ts";
import { roughSettings, type SmcSettings } from "../../inference/smc/settings.ts";
import type { Setup } from "../../models/model.ts";
import { inPlainWords } from "../../models/rule-filter/plain-form.ts";
import { openStudy } from "../../models/study.ts";
import { median } from "../../stats/describe.ts";
import { randomStream } from "../../stats/random.ts";
import { defineCheck } from "../check.ts";
import { needsFilter } from "../forward/learners.ts";
import { type Lead, timelinePanel } from "../forward/rule-timeline.ts";
import { RuleWitness } from "./rule-witness.ts";

interface History {
  id: string;
  leads: Lead[];
  effectiveDraws: number;
}

/** Naming a rule takes far less precision than a posterior does. */
const ERROR = 0.1;
const FEWEST_DRAWS = 10;
const MOST_DRAWN = 4;

export const heldRules = defineCheck<{ people: History[] }>(import.meta.url, {
  name: "held_rules",
  title: "The rules that participants held",
  quick: ({ method }) => method.name === "smc",
  inapplicable: needsFilter,
  input({ setup, sample: { participants }, analysis }) {
    const smc = roughSettings(analysis.inference.smc as SmcSettings, ERROR);
    return { people: task(traceJob, "Trace the participants' rules", { ...setup, participants, smc }) };
  },
  run: ({ people }) => ({
    verdict: checkHeldRules(people),
    notes:
      people.length > MOST_DRAWN
        ? [`Shown are the first ${MOST_DRAWN} participants. held_rules.csv has everyone.`]
        : [],
    tables: [
      {
        name: "held_rules",
        columns: ["subject", "trial", "rule", "probability"],
        rows: people.flatMap(({ id, leads }) => leads.map(({ rule, share }, trial) => [id, trial + 1, rule, share])),
      },
    ],
    figures: [timelines(people.slice(0, MOST_DRAWN))],
  }),
});

type TraceInput = Setup & { smc: SmcSettings };

const traceJob = defineJob<TraceInput & { participants: Participant[] }, History[]>(
  import.meta.url,
  "trace",
  async ({ participants, ...input }, context) => {
    sendOnce(input.designs);
    const inputs = participants.map((participant) => ({ ...input, participant }));
    return context.map(traceOne, inputs, { total: inputs.length, unit: "participants" });
  },
);

const traceOne = defineRoutine(
  import.meta.url,
  "trace",
  async (input: TraceInput & { participant: Participant }): Promise<History> => {
    const { id, data } = input.participant;
    const witness = new RuleWitness((rule) => inPlainWords(rule, (data as Trials).stimuli));
    const model = learnerModel(await openStudy(input));
    const pool = samplePosterior(model, data as Trials, input.smc, randomStream(input.seed, "held rules", id), {
      witness,
    });
    return { id, leads: witness.leads(), effectiveDraws: pool.effectiveDraws() };
  },
);

export function checkHeldRules(people: History[]): Verdict {
  const shaky = people.filter(({ effectiveDraws }) => effectiveDraws < FEWEST_DRAWS);
  if (shaky.length > 0) {
    const message = `Few simulated learners matched ${nameParticipants(shaky, people.length)}, so read their rules as one possible history, with probabilities that are too high.`;
    return { verdict: "warn", message };
  }
  const last = people.map(({ leads }) => leads[leads.length - 1]);
  const sure = percent(median(last.map(({ share }) => share)));
  const message =
    people.length === 1
      ? `On the last trial, the participant most probably held "${last[0].rule}" (${sure}).`
      : `The likeliest rule on the last trial typically has a probability of ${sure}, over ${countOf(people.length, "participant")}.`;
  return { verdict: "pass", message };
}

function timelines(people: History[]): Figure {
  return {
    name: "held_rules",
    caption:
      "The rule that each participant most probably acted on, trial by trial, given all their responses. A rule gives category 1 where it holds, and darker means more probable.",
    chart: chart(
      people.map(({ id, leads }) => timelinePanel(leads, `Participant ${id}`)),
      { columns: 1, legend: "Probability" },
    ),
  };
}

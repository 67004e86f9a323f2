import { type Static, Type } from "@sinclair/typebox";
import { section } from "../../common/schema.ts";
import { countOf, percent } from "../../common/words.ts";
import { CONVINCING, type Outcome, studiesJob } from "../../comparison/studies.ts";
import { testSets } from "../../comparison/test-sets.ts";
import { FEWEST_DRAWS, fieldOf, weigh } from "../../comparison/weigh.ts";
import { type Task, task } from "../../engine/task.ts";
import { chart, type Panel } from "../../findings/charts/chart.ts";
import { dots, line, reference } from "../../findings/charts/layers.ts";
import type { Verdict } from "../../findings/findings.ts";
import type { Comparison } from "../../workflow/workflow.ts";
import { defineCheck, type Judged } from "../check.ts";
import { ENOUGH_POWER, STUDY_SIZE_KEYS, sessionLengths, vetLengths } from "../study-sizes.ts";

const settings = section("Simulates whole studies, to see how large one must be.", {
  ...STUDY_SIZE_KEYS,
  share: Type.Number({
    exclusiveMinimum: 0.5,
    maximum: 1,
    default: 0.8,
    description: "For a comparison: the share of people who follow the most common model.",
  }),
});

type Settings = Static<typeof settings>;

interface Input extends Pick<Settings, "share" | "studies"> {
  names: string[];
  /** By the session's length, such as "8 blocks". */
  lengths: string[];
  outcomes: Record<number, Outcome[]>;
}

export const recoveryPower = defineCheck<Input, Settings, Comparison>(import.meta.url, {
  name: "power",
  title: "Power to find the most common model",
  settings,
  quick: false,
  inapplicable: ({ candidates }) =>
    candidates[0].workflow.setup.task.people === undefined
      ? undefined
      : "weighs people one by one, but these models describe whole groups",
  vet: ({ candidates }, given, context) => vetLengths(candidates[0].workflow.setup, given, context),
  async input(comparison, given) {
    const designs = await designsOf(comparison, given);
    const outcomes = { ...designs.map((design) => outcomesOf(design.comparison, given)) };
    return {
      names: fieldOf(comparison).names,
      lengths: designs.map(({ length }) => length),
      outcomes,
      share: given.share,
      studies: given.studies,
    };
  },
  run: judgePower,
});

function designsOf(comparison: Comparison, given: Settings): Promise<{ length: string; comparison: Comparison }[]> {
  return Promise.all(
    sessionLengths(comparison.candidates[0].workflow.setup, given).map(async ({ length, task }) => {
      const candidates = comparison.candidates.map(async (one) => ({
        ...one,
        workflow: await one.workflow.variant({ task }),
      }));
      return { length, comparison: { ...comparison, candidates: await Promise.all(candidates) } };
    }),
  );
}

function outcomesOf(comparison: Comparison, { participants, share, studies }: Settings): Task<Outcome[]> {
  const { seed, validation } = comparison.candidates[0].workflow.analysis;
  const sets = testSets(
    comparison,
    "power",
    comparison.candidates.map(() => validation.test_sets),
  );
  const supports = weigh(comparison, sets, {
    title: "Weigh people for simulated studies",
    stream: "power",
    draws: FEWEST_DRAWS,
  });
  return task(studiesJob, "Simulate studies", { seed, sets, supports, participants, share, studies });
}

export function judgePower({ names, lengths, outcomes, share, studies }: Input): Judged {
  const rows = lengths.flatMap((length, design) => outcomes[design].map((outcome) => ({ ...outcome, length })));
  const panel = (title: string, model: number): Panel => {
    const points = rows.map((row) => ({
      x: row.participants,
      y: row.detection[model],
      series: lengths.length > 1 ? row.length : undefined,
    }));
    return {
      title: `Mostly ${title}`,
      x: { title: "Participants", format: "integer" },
      y: { title: "Studies that find it", domain: [0, 1], format: "percent" },
      layers: [reference({ y: ENOUGH_POWER }), line(points), dots(points)],
    };
  };
  return {
    verdict: verdictOn(rows, studies),
    notes: [
      `In each of ${countOf(studies, "simulated study", "simulated studies")}, one model describes ${percent(share)} of the population. It counts as found when its protected exceedance probability is above ${CONVINCING}. ` +
        "A false positive is any such finding when all models are equally common. The width is that of the 95% interval for the model's frequency.",
    ],
    tables: [
      {
        name: "power",
        title: "Power to find the most common model",
        headline: true,
        columns: ["length", "participants", "model", "detection_rate", "false_positive_rate", "interval_width"],
        rows: rows.flatMap((row) =>
          names.map((name, k) => [
            row.length,
            row.participants,
            name,
            row.detection[k],
            row.falsePositives,
            row.width[k],
          ]),
        ),
      },
    ],
    figures: [
      {
        name: "power",
        caption: `How often a study finds the model that ${percent(share)} of people follow. The dashed line marks ${percent(ENOUGH_POWER)} power.`,
        chart: chart(names.map(panel), { legend: "Session" }),
      },
    ],
  };
}

function verdictOn(rows: (Outcome & { length: string })[], studies: number): Verdict {
  const nominal = 1 - CONVINCING;
  const worst = Math.max(...rows.map(({ falsePositives }) => falsePositives));
  if (worst > nominal + 3 * Math.sqrt((nominal * CONVINCING) / studies)) {
    const message = `Up to ${percent(worst)} of studies find a most common model when there is none: the evidences are biased, so see the calibration check.`;
    return { verdict: "fail", message };
  }
  const powerOf = ({ detection }: Outcome): number => Math.min(...detection);
  const [enough] = rows.filter((row) => powerOf(row) >= ENOUGH_POWER).sort((a, b) => a.participants - b.participants);
  if (!enough) {
    const best = percent(Math.max(...rows.map(powerOf)));
    return {
      verdict: "warn",
      message: `No size tried finds every model in ${percent(ENOUGH_POWER)} of studies (at best ${best}): try more participants or longer sessions.`,
    };
  }
  const message = `With ${enough.participants} participants (${enough.length}), at least ${percent(powerOf(enough))} of studies find the most common model, whichever it is.`;
  return { verdict: "pass", message };
}

import { countOf, listOf, percent, significant } from "../../common/words.ts";
import { task } from "../../engine/task.ts";
import { chart, type Panel } from "../../findings/charts/chart.ts";
import { dots, line, reference } from "../../findings/charts/layers.ts";
import type { Figure, Verdict } from "../../findings/findings.ts";
import { withDefaults } from "../../group/hyperpriors.ts";
import type { GroupSettings } from "../../group/settings.ts";
import { mean, median } from "../../stats/describe.ts";
import type { Analysis } from "../../workflow/analysis.ts";
import { defineCheck, type Judged } from "../check.ts";
import { ENOUGH_POWER, sessionLengths, vetLengths } from "../study-sizes.ts";
import { type Effect, effectOf, POWER_SETTINGS, type PowerSettings, vetEffect } from "./effect.ts";
import { type StudyIntervals, studiesJob } from "./studies.ts";

interface Input {
  effect: Effect;
  /** The free parameters' unconstrained names. */
  names: string[];
  interval: number;
  /** Such as "8 blocks". */
  lengths: string[];
  /** By length. */
  intervals: Record<number, StudyIntervals[]>;
}

interface Outcome {
  length: string;
  size: number;
  detection: number;
  falsePositives: number;
  coverage: number;
  width: number;
}

export const groupPower = defineCheck<Input, PowerSettings>(import.meta.url, {
  name: "power",
  title: "Power to find a difference between two groups",
  settings: POWER_SETTINGS,
  quick: false,
  inapplicable: ({ setup }) =>
    setup.task.people === undefined ? undefined : "fits people one by one, but this model describes a whole group",
  vet({ setup, study }, settings, context) {
    vetLengths(setup, settings, context);
    vetEffect(settings, study.prior.free, context);
  },
  async input(workflow, settings) {
    const { free } = workflow.study.prior;
    const { group, validation }: Analysis & { group?: GroupSettings } = workflow.analysis;
    const { participants: sizes, studies, interval } = settings;
    const effect = effectOf(settings, free);
    const { populations, compared } = effect;
    const plan = {
      populations,
      compared,
      hyperpriors: withDefaults(group?.hyperpriors ?? {}, free),
      sizes,
      studies,
      interval,
    };
    const sessions = sessionLengths(workflow.setup, settings);
    const intervals = await Promise.all(
      sessions.map(async (session) => {
        const fitting = (await workflow.variant({ task: session.task })).fitting({ draws: validation.test_draws });
        return task(studiesJob, `Simulate studies (${session.length})`, { ...fitting, ...plan });
      }),
    );
    const names = free.map(({ unconstrainedName }) => unconstrainedName);
    return { effect, names, interval, lengths: sessions.map(({ length }) => length), intervals: { ...intervals } };
  },
  run: judgePower,
});

export function judgePower(input: Input): Judged {
  const { effect, names, interval, lengths, intervals } = input;
  const outcomes = lengths.flatMap((length, at) =>
    intervals[at].map((studies) => outcomeOf(length, studies, effect.difference)),
  );
  const studies = intervals[0][0].different.length;
  const name = names[effect.compared];
  const population = effect.populations[0].map(({ mean, sd }, at) => `${names[at]} ~ normal(${mean}, ${sd})`);
  return {
    verdict: verdictOn(outcomes, input, studies),
    notes: [
      `Each of ${countOf(studies, "simulated study", "simulated studies")} has two groups. In the first, ${listOf(population)}, within the prior's bounds. In the second, the mean of ${name} differs by ${significant(effect.difference)}.`,
      `A study finds the difference when the group model's ${percent(interval)} interval leaves out 0 on the right side. A false positive is an interval that leaves out 0 when both groups come from the first population. Coverage is the share of intervals that hold the true difference.`,
    ],
    tables: [
      {
        name: "power",
        title: `Power to find a difference of ${significant(effect.difference)} in ${name}`,
        headline: true,
        columns: ["length", "participants", "detection_rate", "false_positive_rate", "coverage", "interval_width"],
        rows: outcomes.map((row) => [row.length, row.size, row.detection, row.falsePositives, row.coverage, row.width]),
      },
    ],
    figures: [powerFigure(outcomes, input)],
  };
}

function outcomeOf(length: string, { size, different, alike }: StudyIntervals, truth: number): Outcome {
  const share = (intervals: number[][], holds: (low: number, high: number) => boolean): number =>
    mean(intervals.map(([low, high]) => Number(holds(low, high))));
  return {
    length,
    size,
    detection: share(different, (low, high) => (truth >= 0 && low > 0) || (truth <= 0 && high < 0)),
    falsePositives: share(alike, (low, high) => low > 0 || high < 0),
    coverage: share(different, (low, high) => low <= truth && truth <= high),
    width: median(different.map(([low, high]) => high - low)),
  };
}

function powerFigure(outcomes: Outcome[], { interval, lengths }: Input): Figure {
  const largest = Math.max(...outcomes.map(({ size }) => size));
  const panel = (y: Panel["y"], measure: "detection" | "falsePositives" | "width", mark?: number): Panel => {
    const points = outcomes.map((row) => ({
      x: row.size,
      y: row[measure],
      series: lengths.length > 1 ? row.length : undefined,
    }));
    const marks = mark === undefined ? [] : [reference({ y: mark })];
    return {
      x: { title: "Participants in each group", format: "integer", domain: [0, 1.05 * largest] },
      y,
      layers: [...marks, line(points), dots(points)],
    };
  };
  const rate = { domain: [0, 1], format: "percent" } as const;
  const widest = Math.max(...outcomes.map(({ width }) => width));
  const panels = [
    panel({ title: "Studies that find it", ...rate }, "detection", ENOUGH_POWER),
    panel({ title: "False positives", ...rate }, "falsePositives", 1 - interval),
    panel({ title: `Width of the ${percent(interval)} interval`, domain: [0, 1.1 * widest] }, "width"),
  ];
  return {
    name: "power",
    caption: `What studies of each size achieve. The dashed lines mark ${percent(ENOUGH_POWER)} power and the nominal ${percent(1 - interval)} of false positives.`,
    chart: chart(panels, { legend: "Session" }),
  };
}

function verdictOn(outcomes: Outcome[], { interval }: Input, studies: number): Verdict {
  const allowed = 1 - interval + 3 * Math.sqrt((interval * (1 - interval)) / studies);
  const alarms = Math.max(...outcomes.map(({ falsePositives }) => falsePositives));
  const coverage = Math.min(...outcomes.map((outcome) => outcome.coverage));
  if (alarms > allowed || 1 - coverage > allowed) {
    const found = `${percent(interval)} intervals hold the true difference in as few as ${percent(coverage)} of studies, with up to ${percent(alarms)} false positives`;
    const advice = "check the individual fits with exact_gap, raise validation.test_draws, or widen group.hyperpriors";
    return { verdict: "fail", message: `${found}, so these rates mislead: ${advice}.` };
  }
  const [enough] = outcomes.filter(({ detection }) => detection >= ENOUGH_POWER).sort((a, b) => a.size - b.size);
  if (enough) {
    const message = `With ${enough.size} participants in each group (${enough.length}), ${percent(enough.detection)} of studies find the difference, and ${percent(enough.falsePositives)} find one that is not there.`;
    return { verdict: "pass", message };
  }
  const best = percent(Math.max(...outcomes.map(({ detection }) => detection)));
  const message = `No size tried finds the difference in ${percent(ENOUGH_POWER)} of studies (at best ${best}): try more participants or longer sessions.`;
  return { verdict: "warn", message };
}

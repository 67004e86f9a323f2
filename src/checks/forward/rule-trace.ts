import { type Static, Type } from "@sinclair/typebox";
import { heaviestEntry } from "../../common/lists.ts";
import { section } from "../../common/schema.ts";
import { countOf, listOf } from "../../common/words.ts";
import { type Responder, runSession, type TrialDesign } from "../../experiment/categorization/session.ts";
import { ABSENT } from "../../experiment/data-set.ts";
import { chart } from "../../findings/charts/chart.ts";
import { COLORS, line, type Point, reference } from "../../findings/charts/layers.ts";
import type { Figure, Verdict } from "../../findings/findings.ts";
import { startWithWholeRules } from "../../models/rule-filter/start.ts";
import { openStudy, type Study } from "../../models/study.ts";
import { printRule } from "../../rules/print.ts";
import { randomStream } from "../../stats/random.ts";
import { defineCheck } from "../check.ts";
import {
  capacity,
  type FilterSetup,
  filterSetup,
  needsFilter,
  pooledRules,
  rate,
  rolling,
  valuesFor,
  WINDOW,
} from "./learners.ts";
import { type Lead, timelinePanel } from "./rule-timeline.ts";

const SETTINGS = section("One learner's heaviest rule on each trial.", {
  n_particles: Type.Array(capacity("A capacity."), {
    minItems: 1,
    maxItems: 8,
    uniqueItems: true,
    default: [2, 7, 100],
    description: "One learner is traced for each of these capacities.",
  }),
  eps: rate("Their error rate.", 0.1),
  mu: rate("Their mutation rate.", 0.047),
});

type Input = FilterSetup & { settings: Static<typeof SETTINGS> };

interface Trace {
  size: number;
  steps: (Lead & { isSwitch: boolean })[];
  /** 1, 0, or NaN on a trial without a response or feedback. */
  correct: number[];
}

export const ruleTrace = defineCheck<Input, Input["settings"]>(import.meta.url, {
  name: "rule_trace",
  title: "One learner's rules",
  settings: SETTINGS,
  quick: false,
  forward: true,
  inapplicable: needsFilter,
  input: (workflow, settings) => ({ ...filterSetup(workflow), settings }),
  async run(input) {
    const study = await openStudy(input);
    const traces = input.settings.n_particles.map((size) => traceOf(study, input, size));
    const rows = traces.flatMap(({ size, steps, correct }) =>
      rolling(correct).map((accuracy, trial) => {
        const { rule, share, isSwitch } = steps[trial];
        return [size, trial + 1, rule, share, +isSwitch, correct[trial], accuracy];
      }),
    );
    const columns = ["n_particles", "trial", "rule", "weight", "switch", "correct", "rolling_accuracy"];
    return {
      verdict: checkTraces(traces),
      tables: [{ name: "rule_trace", columns, rows }],
      figures: traces.map(traceFigure),
    };
  },
});

function traceOf(study: Study, input: Input, size: number): Trace {
  const design = study.experiment.drawDesign(randomStream(input.seed, "trace")) as TrialDesign;
  const random = randomStream(input.seed, "trace", size);
  const values = valuesFor(study, input, { ...input.settings, n_particles: size });
  const filter = startWithWholeRules(input.model.mutation, values, design.stimuli, random);
  const heaviest = (): Lead => {
    const [rule, share] = heaviestEntry(pooledRules(filter));
    return { rule: printRule(rule.toRule(), design.stimuli.features, 3), share };
  };
  const leads: Lead[] = [];
  const watched: Responder = {
    predict(stimulus) {
      leads.push(heaviest());
      return filter.predict(stimulus);
    },
    learn(stimulus, feedback) {
      filter.reweigh(stimulus, feedback);
      leads[leads.length - 1] = heaviest();
      filter.renew();
    },
  };
  const { response, feedback } = runSession(watched, design, random);
  filter.release();
  return {
    size,
    steps: leads.map((lead, trial) => ({ ...lead, isSwitch: trial > 0 && lead.rule !== leads[trial - 1].rule })),
    correct: response.map((answer, trial) =>
      answer === ABSENT || feedback[trial] === ABSENT ? Number.NaN : +(answer === feedback[trial]),
    ),
  };
}

function checkTraces(traces: Trace[]): Verdict {
  const switches = ({ steps }: Trace): number => steps.filter(({ isSwitch }) => isSwitch).length;
  const counts = listOf(
    traces.map((trace) => `${countOf(switches(trace), "time")} with ${countOf(trace.size, "rule")}`),
  );
  const message = `The heaviest rule changes ${counts}`;
  return traces.every((trace) => switches(trace) > trace.steps.length / 2)
    ? { verdict: "warn", message: `${message}, so no learner ever settles on a rule; try a smaller mu.` }
    : { verdict: "pass", message: `${message}.` };
}

const MOST_SWITCHES_DRAWN = 60;

function traceFigure({ size, steps, correct }: Trace): Figure {
  const timeline = timelinePanel(steps, `A learner with ${countOf(size, "rule")}`);
  const points = (values: number[]): Point[] =>
    values.map((y, trial) => ({ x: trial + 1, y })).filter(({ y }) => !Number.isNaN(y));
  const switches = steps.flatMap(({ isSwitch }, trial) =>
    isSwitch ? reference({ x: trial + 0.5 }, { color: COLORS.grey }) : [],
  );
  const layers = [
    ...(switches.length <= MOST_SWITCHES_DRAWN ? switches : []),
    line(points(steps.map(({ share }) => share)), { series: "Weight of the heaviest rule", steps: true }),
    line(points(rolling(correct)), { series: "Rolling accuracy" }),
  ];
  return {
    name: `rule_trace_${size}`,
    caption: `Above, the heaviest rule after each trial's feedback, which gives category 1 where it holds; darker means more weight, counting all its copies. Below, that weight and the accuracy over the last ${WINDOW} trials, with a dashed line at each switch.`,
    chart: chart([timeline, { x: timeline.x, y: { title: "Share", format: "percent", domain: [0, 1] }, layers }], {
      columns: 1,
      aspect: 0.3,
    }),
  };
}

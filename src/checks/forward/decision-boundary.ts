import { type Static, Type } from "@sinclair/typebox";
import { times } from "../../common/lists.ts";
import { section } from "../../common/schema.ts";
import { countOf, didYouMean, listOf } from "../../common/words.ts";
import type { CategorizationExperiment } from "../../experiment/categorization/paradigm.ts";
import { runSession, type TrialDesign } from "../../experiment/categorization/session.ts";
import { featuresOf } from "../../experiment/categorization/stimuli.ts";
import { ABSENT, type Stimuli } from "../../experiment/data-set.ts";
import { chart } from "../../findings/charts/chart.ts";
import { COLORS, dots, tiles } from "../../findings/charts/layers.ts";
import type { Verdict } from "../../findings/findings.ts";
import { levelsOf } from "../../models/rule-filter/grammar.ts";
import { startWithWholeRules } from "../../models/rule-filter/start.ts";
import { openStudy } from "../../models/study.ts";
import { holds } from "../../rules/rule.ts";
import { evenlySpaced, mean, sum } from "../../stats/describe.ts";
import { randomStream } from "../../stats/random.ts";
import type { Workflow } from "../../workflow/workflow.ts";
import { defineCheck, type Judged } from "../check.ts";
import { capacity, type FilterSetup, filterSetup, needsFilter, pooledRules, rate, valuesFor } from "./learners.ts";

const SETTINGS = section("One learner's vote at the end of the session, over two features.", {
  features: Type.Optional(
    Type.Array(Type.String(), {
      minItems: 2,
      maxItems: 2,
      uniqueItems: true,
      description: "By default the first two.",
    }),
  ),
  n_particles: capacity("Its capacity.", 200),
  eps: rate("Its error rate.", 0.1),
  mu: rate("Its mutation rate.", 0),
});

type Input = FilterSetup & { settings: Static<typeof SETTINGS> };

export const decisionBoundary = defineCheck<Input, Input["settings"]>(import.meta.url, {
  name: "decision_boundary",
  title: "The boundary that a learner ends with",
  settings: SETTINGS,
  quick: false,
  forward: true,
  inapplicable: (workflow) =>
    needsFilter(workflow) ??
    (featuresIn(workflow).length < 2 ? "needs two features, and this task has one" : undefined),
  vet(workflow, { features = [] }, context) {
    const known = featuresIn(workflow);
    for (const [at, name] of features.entries()) {
      if (known.includes(name)) continue;
      const hint = didYouMean(name, known) || ` They have ${listOf(known)}.`;
      context.problem(
        ["validation", "decision_boundary", "features", at],
        `the stimuli have no feature "${name}".${hint}`,
      );
    }
  },
  input: (workflow, settings) => ({ ...filterSetup(workflow), settings }),
  run: runBoundary,
});

function featuresIn({ study }: Workflow): string[] {
  return (study.experiment as CategorizationExperiment).featureNames;
}

const CELLS = 40;
const MOST_DOTS = 300;

async function runBoundary(input: Input): Promise<Judged> {
  const study = await openStudy(input);
  const random = randomStream(input.seed, "boundary");
  const design = study.experiment.drawDesign(random) as TrialDesign;
  const { stimuli } = design;
  const filter = startWithWholeRules(input.model.mutation, valuesFor(study, input, input.settings), stimuli, random);
  const { shown, feedback } = runSession(filter, design, random);
  const rules = [...pooledRules(filter)].map(([rule, weight]) => ({ rule: rule.toRule(), weight }));
  filter.release();
  const vote = (values: ArrayLike<number>): number =>
    sum(rules.map(({ rule, weight }) => (holds(rule, values) ? weight : 0)));

  const names = input.settings.features ?? stimuli.features.slice(0, 2);
  const [across, up] = names.map((name) => stimuli.features.indexOf(name));
  const [xs, ys] = [across, up].map((feature) => edgesAround(levelsOf(stimuli)[feature]));
  const backdrops = backdropsOf(stimuli);
  const cells = times(CELLS * CELLS, (cell) => {
    const [[x, x2], [y, y2]] = [xs.slice(cell % CELLS), ys.slice(Math.floor(cell / CELLS))];
    const value = mean(backdrops.map((values) => vote(values.with(across, (x + x2) / 2).with(up, (y + y2) / 2))));
    return { x, x2, y, y2, value };
  });

  const lastLabels = new Map(
    shown.flatMap((stimulus, trial) => (feedback[trial] === ABSENT ? [] : [[stimulus, feedback[trial]] as const])),
  );
  const seen = [...lastLabels].map(([stimulus, label]) => ({ values: featuresOf(stimuli, stimulus), label }));
  const marks = [COLORS.orange, COLORS.ink].map((color, category) => {
    const members = seen.slice(-MOST_DOTS).filter(({ label }) => label === category);
    const points = members.map(({ values }) => ({ x: values[across], y: values[up] }));
    return dots(points, { series: `Category ${category}`, color, size: seen.length > 40 ? 3 : 7 });
  });
  const [x, y] = [xs, ys].map((edges, axis) => ({ title: names[axis], domain: [edges[0], edges[CELLS]] as const }));
  const averaged =
    stimuli.features.length > 2 ? " The vote is averaged over the other features, so dots may cover each other." : "";
  return {
    verdict: checkBoundary(seen.filter(({ values, label }) => +(vote(values) > 0.5) === label).length, seen.length),
    tables: [
      {
        name: "decision_boundary",
        columns: [...names, "vote"],
        rows: cells.map(({ x, x2, y, y2, value }) => [(x + x2) / 2, (y + y2) / 2, value]),
      },
    ],
    figures: [
      {
        name: "decision_boundary",
        caption: `Shading is the weighted share of the learner's final rules that say category 1, with each stimulus in the colour of its last feedback.${averaged}`,
        chart: chart({ x, y, layers: [tiles(cells), ...marks] }, { aspect: 0.8 }),
      },
    ],
  };
}

function checkBoundary(right: number, all: number): Verdict {
  const message = `The final vote puts ${right} of the ${countOf(all, "stimulus", "stimuli")} in the category of their last feedback`;
  return right > all / 2
    ? { verdict: "pass", message: `${message}.` }
    : { verdict: "warn", message: `${message}, which guessing does too; try more rules or more blocks.` };
}

function edgesAround(levels: Float64Array): number[] {
  const [lowest, highest] = [levels[0], levels[levels.length - 1]];
  const margin = (highest - lowest || 1) / 8;
  return evenlySpaced(lowest - margin, highest + margin, CELLS + 1);
}

const MOST_BACKDROPS = 32;

/** Stimuli that lend their values to the features not drawn. */
function backdropsOf(stimuli: Stimuli): Float64Array[] {
  const count = stimuli.features.length > 2 ? Math.min(stimuli.count, MOST_BACKDROPS) : 1;
  return times(count, (at) => featuresOf(stimuli, Math.floor((at * stimuli.count) / count)));
}

import { times } from "../../../../common/lists.ts";
import type { CategorizationExperiment } from "../../../../experiment/categorization/paradigm.ts";
import { ABSENT, type Trials } from "../../../../experiment/data-set.ts";
import type { Encoding } from "../../../../experiment/experiment.ts";
import { MOST_STIMULI } from "../../enumerate.ts";
import { formsOf } from "../../grammar.ts";
import type { FilterSettings } from "../../settings.ts";
import { startFilter } from "../../start.ts";
import type { Anchor, Leader } from "../kernel.ts";
import { Observers } from "../observers.ts";
import { standingsOf } from "../standings.ts";
import { ruleClusters } from "./clusters.ts";
import { MOST_MEMBERS, Panels, TEAM } from "./panels.ts";

/** Spread over the parameters' useful ranges. */
// biome-ignore format: by capacity
const OBSERVED: Anchor[] = [
  [0.03, 1, 0.02], [0.08, 1, 0.25], [0.1, 1, 0.05], [0.18, 1, 0.01], [0.32, 1, 0.05],
  [0.16, 2, 0.04], [0.3, 2, 0.004], [0.02, 3, 0.1], [0.1, 3, 0.015], [0.22, 3, 0.12], [0.05, 4, 0.03], [0.38, 4, 0.01],
  [0.15, 6, 0.005], [0.3, 6, 0.06], [0.04, 7, 0.12], [0.18, 7, 0.025], [0.08, 8, 0.3],
  [0.03, 10, 0.01], [0.12, 12, 0.06], [0.26, 12, 0.012],
  [0.03, 20, 0.25], [0.07, 20, 0.025], [0.42, 20, 0.03], [0.18, 25, 0.005], [0.2, 25, 0.05],
  [0.02, 50, 0.08], [0.1, 60, 0.01], [0.2, 60, 0.2], [0.34, 60, 0.03], [0.04, 70, 0.006], [0.09, 70, 0.07], [0.2, 80, 0.015],
];

// biome-ignore format: if right and if wrong
const TENURES = [[0.001, 0.002], [0.001, 0.025], [0.004, 0.1], [0.01, 0.03], [0.02, 0.1], [0.02, 0.3], [0.06, 0.15], [0.06, 0.5]];
const LEADERS: Leader[] = [0.04, 0.1, 0.18, 0.28].flatMap((noise) =>
  TENURES.map(([ifRight, ifWrong]): Leader => [noise, ifRight, ifWrong]),
);
const FIRST_FORMAT_WITH_LEADERS = 3;

/** Where observers err most: learners who are accurate, and hold many rules. */
// biome-ignore format: capacity and mu
const CROWDED = [[12, 0.01], [60, 0.006], [12, 0.05], [60, 0.04], [20, 0.15], [70, 0.2]];
const PANELLED: Anchor[] = [0.03, 0.07, 0.13, 0.22].flatMap((eps) =>
  CROWDED.map(([capacity, mu]): Anchor => [eps, capacity, mu]),
);

/** Shorter sessions do about as well without leaders and panels, and far faster. */
const LONG_SESSION = 80;
/** Members of a panel × trials of all sessions. Every worker simulates and holds this much for each anchor. */
const PANEL_WORK = 8_000_000;
const COST_WITH_PANELS = 2.5;

/**
 * The inputs of a posterior: an approximate log likelihood at each anchor, and the number of responses. The network
 * is left to interpolate and to correct. It is shown nothing else, such as streaks or repeats: people differ from the
 * model in those, and a network that leans on them strays from the exact posterior on real data.
 * Stored networks depend on every number here.
 */
export function narrowFeatures(
  settings: FilterSettings,
  experiment: CategorizationExperiment,
  format = Infinity,
): Encoding<Trials> {
  const leaders = format >= FIRST_FORMAT_WITH_LEADERS && needsLeaders(experiment) ? LEADERS : [];
  const observers = observersFor(settings, experiment, leaders);
  const observed = OBSERVED.length + leaders.length;
  const panels = panelsFor(settings, experiment);
  const scores = new Float32Array(observed + (panels ? PANELLED.length : 0));
  const standings = standingsOf(scores.length);
  return {
    shape: [standings.size + 1],
    cost: panels ? COST_WITH_PANELS : 1,
    encode(data, into, offset) {
      scores.set(observers.score(data));
      if (panels) scores.set(panels.score(data), observed);
      standings.write(scores, into, offset);
      let answered = 0;
      for (const response of data.response) answered += +(response !== ABSENT);
      into[offset + standings.size] = Math.log((1 + answered) / 100);
    },
  };
}

/** On a few stimuli that come again and again, they brought real people no nearer the exact posterior. */
function needsLeaders({ longest, stimulusSets }: CategorizationExperiment): boolean {
  return longest >= LONG_SESSION && stimulusSets.some(({ count }) => count > MOST_STIMULI);
}

function observersFor(settings: FilterSettings, experiment: CategorizationExperiment, leaders: Leader[]): Observers {
  return new Observers({
    anchors: OBSERVED,
    leaders,
    segmentOfTrial: times(experiment.longest, () => 0),
    patternsOf: (stimuli) =>
      ruleClusters(stimuli, experiment.leanings(stimuli), formsOf(settings, stimuli.features.length)),
  });
}

function panelsFor(settings: FilterSettings, { longest, listedTrials }: CategorizationExperiment): Panels | undefined {
  if (!listedTrials || longest < LONG_SESSION) return undefined;
  const members = Math.min(MOST_MEMBERS, TEAM * Math.floor(PANEL_WORK / listedTrials / TEAM));
  if (members === 0) return undefined;
  return new Panels({
    anchors: PANELLED,
    members,
    start: ([eps, n_particles, mu], stimuli, random) =>
      startFilter(settings.mutation, { ...settings, eps, n_particles, mu }, stimuli, random),
  });
}

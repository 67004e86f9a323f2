import { countOf, listOf } from "../../common/words.ts";
import type { Participant } from "../../experiment/data-set.ts";
import type { Axis } from "../../findings/charts/axes.ts";
import type { Table, Verdict } from "../../findings/findings.ts";
import type { Fit } from "../../inference/method.ts";
import { correlation, covers90, mean, sd, standardError } from "../../stats/describe.ts";
import type { Judged } from "../check.ts";
import { type Gap, overlayFigure, type Trend, trendFigure } from "./gap-figures.ts";
import type { GapLearner } from "./gap-learners.ts";
import { FOLDED_NOTE } from "./side-by-side.ts";

/** Both models' fits of the same people. eps is the first parameter of each. */
export interface BothFits<Person extends Participant = Participant> {
  people: Person[];
  filter: Fit[];
  mixture: Fit[];
}

export interface GapInput {
  axis: Axis;
  observed: BothFits;
  /** By scenario. */
  simulated: Record<string, BothFits<GapLearner>>;
}

export function runStructuralGap({ axis, observed, simulated }: GapInput): Judged {
  const trends = Object.entries(simulated).map(([scenario, fits]): Trend => {
    const learners = gapsOf(fits);
    return {
      scenario,
      learners,
      gaps: learners.map(({ gap }) => gap),
      mismatches: learners.map(({ mismatch }) => mismatch.nearest),
    };
  });
  const rows = trends.flatMap(({ scenario, learners }) =>
    learners.map(({ id, truth, mismatch, ...gap }) => [
      scenario,
      id,
      truth?.eps,
      ...cellsOf(gap),
      mismatch.nearest,
      mismatch.vote,
    ]),
  );
  return {
    verdict: checkGap(trends),
    notes: [
      "The gap is the mixture's posterior mean of eps minus the filter's. The mixture can only call a response an error when its fixed rules do not explain it, while the filter can also put it down to learning.",
      "Rule mismatch is the share of stimuli on which a learner's final rules differ from the nearest rules in the mixture's set. Vote mismatch is the distance between the two models' average answers.",
      FOLDED_NOTE,
      ...flagNotes([observed, ...Object.values(simulated)]),
    ],
    tables: [
      {
        name: "structural_gap",
        title: "Both models' estimates of eps",
        columns: ["subject", ...GAP_COLUMNS],
        rows: gapsOf(observed).map((person) => [person.id, ...cellsOf(person)]),
      },
      trendTable(trends),
      {
        name: "structural_gap_learners",
        columns: ["scenario", "subject", "true_eps", ...GAP_COLUMNS, "rule_mismatch", "vote_mismatch"],
        rows,
      },
    ],
    figures: [overlayFigure(gapsOf(observed), axis), trendFigure(trends)],
  };
}

const GAP_COLUMNS = ["filter_mean", "filter_sd", "mixture_mean", "mixture_sd", "gap"];

function gapsOf<Person extends Participant>(fits: BothFits<Person>): (Person & Gap)[] {
  return fits.people.map((person, at) => {
    const [filter, mixture] = [fits.filter[at].draws[0], fits.mixture[at].draws[0]];
    return { ...person, filter, mixture, gap: mean(mixture) - mean(filter) };
  });
}

function cellsOf({ filter, mixture, gap }: Gap): number[] {
  return [mean(filter), sd(filter), mean(mixture), sd(mixture), gap];
}

function flagNotes(groups: BothFits[]): string[] {
  const fits = groups.flatMap(({ filter, mixture }) => [...filter, ...mixture]);
  const flags = fits.flatMap(({ flag }) => flag ?? []);
  return flags.length > 0
    ? [`Flagged: ${flags.length} of these ${countOf(fits.length, "fit")}, the first with "${flags[0]}".`]
    : [];
}

function trendTable(trends: Trend[]): Table {
  const rows = trends.map(({ scenario, learners, gaps, mismatches }) => {
    const votes = learners.map(({ mismatch }) => mismatch.vote);
    const covered = (model: "filter" | "mixture"): number =>
      mean(learners.map((learner) => covers90(learner[model], learner.truth?.eps ?? Number.NaN)));
    return [
      scenario,
      gaps.length,
      mean(gaps),
      standardError(gaps),
      mean(gaps.map(Math.abs)),
      correlation(mismatches, gaps),
      correlation(votes, gaps),
      covered("filter"),
      covered("mixture"),
    ];
  });
  const columns = [
    "scenario",
    "learners",
    "mean_gap",
    "se",
    "mean_abs_gap",
    "r_rule_mismatch",
    "r_vote_mismatch",
    "filter_coverage_90",
    "mixture_coverage_90",
  ];
  return { name: "structural_gap_summary", title: "The gap over simulated learners", columns, rows, headline: true };
}

/** Between error rates, which run from 0 to 0.5. */
const SMALL_GAP = 0.03;
const HUGE_GAP = 0.15;

/** Judged by the gaps' sizes: a mixture that only returns its prior has gaps of both signs, which cancel. */
function checkGap(trends: Trend[]): Verdict {
  const sizes = trends.map(({ gaps }) => gaps.map(Math.abs));
  const found = trends.map(({ scenario, gaps, mismatches }, at) => {
    const r = (correlation(mismatches, gaps) || 0).toFixed(2);
    return `${mean(sizes[at]).toFixed(3)} under ${scenario} (the gap's r with rule mismatch is ${r})`;
  });
  const opening = `Over ${countOf(sizes[0].length, "simulated learner")}, the two models' eps differ on average by ${listOf(found)}`;
  const beyondDoubt = Math.max(...sizes.map((each) => mean(each) - 2 * standardError(each)));
  if (beyondDoubt <= SMALL_GAP) return { verdict: "pass", message: `${opening}, which is little or uncertain.` };
  return beyondDoubt <= HUGE_GAP
    ? { verdict: "warn", message: `${opening}; do not treat the two as the same quantity.` }
    : { verdict: "fail", message: `${opening}; if your participants learn, fit the filter instead.` };
}

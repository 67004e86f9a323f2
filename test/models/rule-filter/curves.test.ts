import { expect, test } from "vitest";
import { chunksOf, times } from "../../../src/common/lists.ts";
import { runSession } from "../../../src/experiment/categorization/session.ts";
import { createStimuli } from "../../../src/experiment/categorization/stimuli.ts";
import { startFilter, startWithWholeRules } from "../../../src/models/rule-filter/start.ts";
import { mean, sd } from "../../../src/stats/describe.ts";
import { randomStream } from "../../../src/stats/random.ts";
import curves from "../../fixtures/rule-filter/curves.json";
import { SETTINGS } from "../../support/filter.ts";

const RUNS = 1500;

function designOf(cell) {
  const { features, feedback } = curves.schedules[cell.schedule];
  const distinct = [...new Set(features.map(String))];
  const rows = distinct.map((row) => row.split(",").map(Number));
  return {
    stimuli: createStimuli(Object.keys(rows[0]), rows),
    shown: features.map((row) => distinct.indexOf(String(row))),
    category: curves.feedback[cell.id] ?? feedback,
    shift: cell.streakTarget && { streak: cell.streakTarget, maxFlips: Infinity },
  };
}

/** How many standard errors each block, and then the whole session, lies from the book's. */
function gaps(cell, start, changes = {}) {
  const [design, random] = [designOf(cell), randomStream(1, cell.id)];
  const { eps, mu, nParticles: n_particles, maxDims: max_dims } = cell;
  const values = { ...SETTINGS, eps, mu, n_particles, max_dims, ...changes };
  const runs = times(RUNS, () => {
    const { pResponse, feedback } = runSession(start(cell.kernel, values, design.stimuli, random), design, random);
    const scores = pResponse.map((p, trial) => (feedback[trial] ? p : 1 - p));
    return [...chunksOf(scores, 8), scores].map(mean);
  });
  return [...cell.blockMean, cell.overallMean].map((expected, at) => {
    const ours = runs.map((run) => run[at]);
    return Math.abs(mean(ours) - expected) / Math.hypot(sd(ours) / Math.sqrt(RUNS), cell.blockSe[at] ?? cell.overallSe);
  });
}

test.each(curves.cells)("$id agrees with the book's R code", (cell) => {
  expect(Math.max(...gaps(cell, startFilter))).toBeLessThan(3.8);
});

test.each(curves.cells.filter(({ id }) => /binary5|maxdims1|kernel-prior/.test(id)))(
  "$id also agrees when whole rules are kept",
  (cell) => expect(Math.max(...gaps(cell, startWithWholeRules))).toBeLessThan(3.8),
);

test("the comparison tells a slightly different learner apart", () => {
  const cell = curves.cells.find(({ id }) => id === "kernel-prior");
  expect(Math.max(...gaps(cell, startFilter, { mu: 0.17 }))).toBeGreaterThan(3.8);
});

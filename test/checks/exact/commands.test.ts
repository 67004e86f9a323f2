import { expect, test } from "vitest";
import { times } from "../../../src/common/lists.ts";
import { featuresOf } from "../../../src/experiment/categorization/stimuli.ts";
import { randomStream } from "../../../src/stats/random.ts";
import { KRUSCHKE, kruschkeDesign } from "../../support/filter.ts";
import { project } from "../../support/project.ts";

/** Each person is a function from the stimulus's height and the trial to a response. */
function dataFile(people) {
  const random = randomStream(1);
  const rows = Object.entries(people).flatMap(([id, respond]) => {
    const { shown, category } = kruschkeDesign(5, random);
    return shown.map((stimulus, trial) => {
      const values = featuresOf(KRUSCHKE, stimulus);
      return [id, trial + 1, ...values, category[trial], respond(values[0], trial)].join();
    });
  });
  return ["subject,trial,height,position,feedback,response", ...rows].join("\n");
}

const byHeight = (height) => +(height > 2.5);
const alternating = (_, trial) => trial % 2;
const verdictOf = (folder, check) => folder.json("runs/s/checks.json").find((entry) => entry.check === check);
const rowsOf = (folder, file) => folder.csv(file).filter(({ parameter }) => parameter === "eps");

test("smc writes the evidence, the next-trial predictions and the rules held, and flags someone who alternates", async () => {
  const folder = project({
    "people.csv": dataFile({ steady: byHeight, alternates: alternating }),
    "s.yaml": `{model: {type: rule_filter}, data: {file: people.csv}, report: {formats: [svg]},
      inference: {method: smc, smc: {max_learners: 8000}}, validation: {checks: [misspecification, lfo, held_rules]}}`,
  });
  const { stdout } = await folder.rulepf("run", "s.yaml", "--threads", "1");
  expect(stdout).toContain("alternates (responses the model could hardly have produced: alternating responses)");
  expect(
    rowsOf(folder, "runs/s/summary.csv")
      .map(({ subject, method, flag }) => [subject, method, flag !== ""])
      .sort(),
  ).toEqual([
    ["alternates", "smc", true],
    ["steady", "smc", false],
  ]);
  expect(verdictOf(folder, "misspecification")).toMatchObject({
    verdict: "warn",
    message: expect.stringContaining("alternat"),
  });

  const evidence = folder.csv("runs/s/evidence.csv").map(({ log_evidence }) => Number(log_evidence));
  expect(folder.csv("runs/s/lfo.csv").map(({ elpd_lfo }) => Number(elpd_lfo))).toEqual(
    evidence.map((log) => expect.closeTo(log, 3)),
  );

  const held = folder.csv("runs/s/held_rules.csv").filter(({ subject }) => subject === "steady");
  expect(held).toHaveLength(40);
  // The responses after the second trial count too, or no rule could be this sure so early.
  for (const { rule, probability } of [held[1], held[20]]) {
    expect(rule).toBe("height > 2.5");
    expect(Number(probability)).toBeGreaterThan(0.7);
  }
});

test("an undertrained network fails exact_gap, and none of its answers passes as good", async () => {
  const people = Object.fromEntries(times(5, (id) => [id + 1, byHeight]));
  const folder = project({
    "people.csv": dataFile(people),
    "new.csv": dataFile({ steady: byHeight, alternates: alternating }),
    "s.yaml": `{model: {type: rule_filter}, data: {file: people.csv}, task: {blocks: 5, order: shuffled}, report: {formats: [svg]},
      training: {simulations: 600}, validation: {checks: [exact_gap]},
      inference: {draws: 300, audit: {participants: 2, max_participants: 3}, smc: {max_learners: 6000}}}`,
  });
  await folder.rulepf("run", "s.yaml", "--threads", "1");
  expect(verdictOf(folder, "exact_gap")).toMatchObject({
    verdict: "fail",
    message: expect.stringContaining("training.simulations"),
  });
  const rows = rowsOf(folder, "runs/s/summary.csv");
  const exact = rows.filter(({ method }) => method === "smc");
  expect(exact.map(({ flag, q95 }) => [flag, Number(q95) < 0.15])).toEqual(times(3, () => ["", true]));
  expect(rows.filter(({ method }) => method === "npe").map(({ flag }) => flag)).toEqual(
    times(2, () => "not audited, and the network was far off for 3 of 3 participants who were"),
  );
  expect(folder.csv("runs/s/draws.csv")).toHaveLength(5 * 300);

  const { stdout } = await folder.rulepf("infer", "runs/s", "new.csv", "--out", "new", "--threads", "1");
  expect(stdout).toMatch(/this network was too far from the exact posterior .* Add --exact/);
  expect(stdout).toContain("alternates (responses the model could hardly have produced");
  expect(rowsOf(folder, "new/summary.csv").filter(({ flag }) => flag)).toHaveLength(1);
});

import { readFileSync } from "node:fs";
import { packageFile } from "../../src/common/package.ts";
import { tableOf } from "../../src/experiment/categorization/table.ts";
import type { Trials } from "../../src/experiment/data-set.ts";
import { methodNamed } from "../../src/inference/list.ts";
import { openStudy } from "../../src/models/study.ts";
import { randomStream } from "../../src/stats/random.ts";

export const fixturePath = (name: string) => packageFile(`test/fixtures/likelihood/${name}`);
export const EXPECTED = JSON.parse(readFileSync(fixturePath("expected.json"), "utf8"));

export function columnsOf(name: string): Record<string, Float64Array> {
  const [header, ...rows] = readFileSync(fixturePath(name), "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return Object.fromEntries(header.map((column, i) => [column, Float64Array.from(rows, (row) => Number(row[i]))]));
}

const TASK = {
  stimuli: "kruschke",
  features: ["height", "position"],
  blocks: 8,
  missed_rate: 0,
  order: "shuffled",
} as const;

export function mixtureSetup(model = {}, priors = {}, task = {}) {
  return {
    seed: 1,
    model: { type: "rule_mixture", rules: "A", mixing: "per_trial", mirror: "keep", ...model },
    priors,
    task: { ...TASK, ...task },
    scenario: { type: "static" },
  };
}

export const mixtureStudy = (model = {}, priors = {}, task = {}) => openStudy(mixtureSetup(model, priors, task));

export function subject42(): Trials {
  const { height, position, feedback, response } = columnsOf("subject-42.csv");
  const { stimuli } = tableOf(TASK);
  const shown = Array.from(height, (h, trial) =>
    [0, 1, 2, 3, 4, 5, 6, 7].find((s) => stimuli.values[2 * s] === h && stimuli.values[2 * s + 1] === position[trial]),
  );
  return { kind: "trials", stimuli, shown, feedback: [...feedback], response: [...response] };
}

export const NUTS = { chains: 4, warmup: 1000, draws: 1500, target_acceptance: 0.9, max_depth: 10 };

export async function fitWith(method: string, study, data, draws = 2000, settings = NUTS) {
  const fitter = await methodNamed(method).createFitter({ study, settings });
  return (await fitter([{ data, random: randomStream(1, "fit") }], draws))[0];
}

import { expect, test } from "vitest";
// Keys hash the built code. That `run` computes just what is planned is tested in cache.test.ts.
import { planRun } from "../../dist/plan/plan.js";
import { recordOf, settingsOf } from "../../dist/runs/describe.js";
import { reasonFinder } from "../../dist/runs/preview/reasons.js";
import { differences } from "../../dist/runs/settings.js";
import { loadRuns } from "../../dist/spec/load.js";
import { BASES, FILTER, PEOPLE, path, SPECIAL } from "./support/key-settings.ts";
import { otherValues, schemaKeys } from "./support/schema-keys.ts";

const all = () => true;
const named = (pattern) => (task) => pattern.test(task.job.name);
const titled = (pattern) => (task) => pattern.test(task.title);
const taking = (name) => (task) => Object.keys(task.ingredients).some((key) => `.${key}`.endsWith(`.${name}`));

/** Which tasks read a key. Just those rerun, with all that needs them and the report. The first match counts. */
const READERS = [
  [/^(seed|model\.|task\.|scenario\.)/, all],
  [/^priors$/, (task) => task.job.name !== "demo"],
  // These change the designs, on which the network is trained.
  [/^data\.(file|features|lookup|without_feedback|pool)$/, all],
  [/^data\.simulate\./, titled(/^Simulate (the participants|a|b)$/)],
  [/^data\.keep$/, (task) => taking("participants")(task) && !titled(/^Fit /)(task) && !task.needs.participants],
  [/^data\./, (task) => taking("participants")(task) && !task.needs.participants],
  [/^inference\.draws$/, titled(/^(Fit the participants|Audit the network)$/)],
  [/^inference\.audit\./, taking("audit.participants")],
  [/^inference\./, taking("inference.method")],
  [/^training\.mode$/, named(/^(store examples|train)$/)],
  [/^(architecture|training)\./, named(/^train$/)],
  [/^validation\.test_sets$/, titled(/test data$|chosen true values$/)],
  [/^validation\.test_draws$/, titled(/^Fit .*(test data|chosen true values)$/)],
  [/^report\./, named(/^render$/)],
];

/** Keys of one part of a run, and the settings that switch the part off. Nothing outside it may rerun. */
const PARTS = [
  [/^validation\.(checks$|\w+\.)/, { "validation.checks": [] }],
  [/^group\./, { group: null }],
];

/** These shape the spec or name the run, and have tests of their own. */
const STRUCTURAL = ["name", "extends", "sweep", "candidates", "model_prior", "task"];

const KEYS = schemaKeys().filter(({ key }) => !STRUCTURAL.includes(key));

test.each(KEYS.map((each) => [`${each.key} ${each.variant?.[1] ?? ""}`, each]))("%s", async (_, schemaKey) => {
  const { key } = schemaKey;
  const { settings, before, after } = await edit(schemaKey);
  const rerun = rerunTasks(before, after);
  const readers = READERS.find(([pattern]) => pattern.test(key))?.[1];
  if (readers) {
    expect(titles(rerun)).toEqual(
      titles(after.tasks.filter((task) => task === after.publication || reaches(task, readers))),
    );
  } else {
    const part = PARTS.find(([pattern]) => pattern.test(key))?.[1];
    expect(part, `Say in READERS or PARTS which tasks read ${key}`).toBeDefined();
    const outside = new Set((await plan({ ...settings, ...part })).tasks.map((task) => task.key));
    const isOutside = (task) => outside.has(task.key);
    expect(titles(after.tasks.filter(isOutside))).toEqual(titles(before.tasks.filter(isOutside)));
  }

  const changes = differences([settingsOf(before.run), settingsOf(after.run)]);
  const reasonsFor = reasonFinder({ recipes: before.tasks.map((task) => recordOf(task, {})), changes });
  const blamed = rerun.flatMap(reasonsFor).filter((reason) => reason !== "it has not been run before");
  expect(changes.map((change) => change.key)).toEqual(
    expect.arrayContaining(blamed.map((reason) => reason.split(":")[0])),
  );
});

test.each([
  ["a method that is not in use", { "inference.nuts.chains": 2 }, ["Write the report"]],
  ["epochs, when training online", { "training.epochs": 2 }, ["Write the report"]],
  ["the name", { name: "other" }, []],
  ["a default, written out", { "task.blocks": 8, "priors.mu": "logit_normal(-3.0,1.50)" }, []],
])("changing %s computes nothing", async (_, change, expected) => {
  expect(titles(rerunTasks(await plan(FILTER), await plan({ ...FILTER, ...change })))).toEqual(expected);
});

test("a candidate's model_prior retrains nothing", async () => {
  const trees = BASES[2];
  const rerun = rerunTasks(await plan(trees), await plan({ ...trees, "candidates.a.model_prior": 3 }));
  expect(titles(rerun)).toContain("Compare the models");
  expect(rerun.filter(named(/^train$/))).toEqual([]);
});

test("training reads the participants' designs, and not their responses", async () => {
  const rerun = rerunTasks(await plan(PEOPLE), await plan({ ...PEOPLE, "data.columns.response": "other" }));
  expect(titles(rerun)).toContain("Fit the participants");
  expect(rerun.filter(named(/^train$/))).toEqual([]);
});

async function plan(settings) {
  const set = Object.entries(settings).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
  const [run] = await loadRuns({ files: [path("empty.yaml")], set });
  return planRun(run);
}

/** The first valid edit of the key that reruns more than the report. */
async function edit({ key, schema, variant }) {
  const special = SPECIAL[`${variant?.[1]} ${key}`] ?? SPECIAL[key] ?? {};
  const [section, owner, inner] = key.split(".");
  const inUse =
    inner && { validation: { "validation.checks": [owner] }, inference: { "inference.method": owner } }[section];
  const faults = new Set();
  for (const base of BASES) {
    for (const value of "value" in special ? [special.value] : otherValues(schema)) {
      const settings = { ...base, ...(variant && { [variant[0]]: variant[1] }), ...inUse, ...special.base };
      try {
        const [before, after] = [await plan(settings), await plan({ ...settings, [key]: value })];
        if (rerunTasks(before, after).length > 1) return { settings, before, after };
      } catch (error) {
        if (error.name !== "InputError") throw error;
        faults.add(error.message);
      }
    }
  }
  throw new Error(`No task reads ${key}, or it needs an entry in SPECIAL.\n${[...faults].join("\n")}`);
}

function rerunTasks(before, after) {
  const cached = new Set(before.tasks.map(({ key }) => key));
  return after.tasks.filter(({ key }) => !cached.has(key));
}

function reaches(task, isReader) {
  return isReader(task) || Object.values(task.needs).some((need) => reaches(need, isReader));
}

function titles(tasks) {
  return tasks.map(({ title }) => title);
}

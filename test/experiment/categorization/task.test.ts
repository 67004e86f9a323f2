import { expect, test } from "vitest";
import { loadRuns } from "../../../src/spec/load.ts";
import { specText } from "../../../src/spec/write.ts";
import { project } from "../../support/project.ts";

const FILES = {
  "stimuli.csv": "My stimuli\n\nStimulus;Size;Hue;Category\na;0,5;1;0\nb;1,5;1;1\nc;1;2;\n",
  "letters.csv": "x,category\n1,A\n",
  "unlabelled.csv": "x,category\n1,\n",
  "remarks.csv": "x,remarks,category\n1,checked,0\n",
  "named.csv": "subject,stimulus,feedback,response\n1,b,1,1\n1,a,0,1\n",
};

async function load(text) {
  const { path } = project({ ...FILES, "a.yaml": `model: { type: rule_filter }\n${text}` });
  return (await loadRuns({ files: [path("a.yaml")], set: [] }))[0];
}

test("a file of stimuli becomes part of the resolved spec, which then needs no file", async () => {
  const run = await load("task: { stimuli: stimuli.csv }");
  expect(run.spec.task.stimuli).toEqual([
    { Size: 0.5, Hue: 1, category: 0 },
    { Size: 1.5, Hue: 1, category: 1 },
    { Size: 1, Hue: 2, category: null },
  ]);
  const again = project({ "spec.yaml": specText(run, "a", ".") });
  expect(again.read("spec.yaml")).not.toContain("stimuli.csv");
  expect((await loadRuns({ files: [again.path("spec.yaml")], set: [] }))[0].spec.task).toEqual(run.spec.task);
});

test("data.features takes the stimuli from the data, and a lookup file is inlined too", async () => {
  const { spec, read } = await load("data: { file: named.csv, features: [size], lookup: stimuli.csv }");
  expect(spec.task).toMatchObject({ stimuli: "observed", features: ["size"], order: "observed" });
  expect(spec.data.lookup).toHaveLength(3);
  expect(read.participants[0].data).toMatchObject({ shown: [1, 0], stimuli: { values: Float64Array.of(0.5, 1.5) } });
});

test.each([
  ["task: { stimuli: krushke }", /there is no such file. Did you mean "kruschke"/],
  ["task: { stimuli: unlabelled.csv }", /"category" is empty in every row/],
  ["task: { stimuli: remarks.csv }", /remarks.csv:2: "remarks" must be a number.*task.features/],
  ["task: { stimuli: letters.csv }", /letters.csv:2: "category" must be 0 or 1/],
  [
    "task: { stimuli: [{ x: 1, category: 0 }, { x: 1, category: 1 }] }",
    /yaml:2:42: .*stimuli 1 and 2 have the same features/,
  ],
  ["task: { stimuli: [{ x: 1, category: 0 }, { y: 1, category: 1 }] }", /stimulus 2 needs a number for "x"/],
  ["task: { stimuli: [{ x: 1, category: 0 }, { x: 2, y: 1, category: 1 }] }", /stimulus 1 needs a number for "y"/],
  ["task: { stimuli: [{ x: 1, category: 2 }] }", /stimulus 1 needs a category/],
  ["task: { stimuli: [{ trial: 1, category: 0 }] }", /cannot be named "trial"/],
  ["task: { stimuli: { features: [a, b], rule: a and c } }", /yaml:2:50: task.stimuli.rule/],
  ["task: { blocks: 251 }", /2,008 trials; the limit is 2,000/],
  ["task: { stimuli: observed, features: [x] }", /need data.file/],
  ["task: { stimuli: kruschke }\ndata: { file: named.csv, features: [x] }", /data.features: .*height and position/],
  ["task: { stimuli: [{ x: 1, category: 0 }] }\nscenario: { type: drift }", /centres needs 1 number, for x/],
  ["scenario: { type: drift, path: linear, feature: hight }", /Did you mean "height"/],
])("refuses %s", (text, message) => expect(load(text)).rejects.toThrow(message));

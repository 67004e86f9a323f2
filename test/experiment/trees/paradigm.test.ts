import fc from "fast-check";
import { expect, test } from "vitest";
import { TREES } from "../../../src/experiment/trees/paradigm.ts";
import { categoryKey, RECOGNITION } from "../../../src/experiment/trees/trees.ts";
import { sum } from "../../../src/stats/describe.ts";
import { randomStream } from "../../../src/stats/random.ts";

const experimentOf = (task, designs?) =>
  TREES.create({ task: { trees: RECOGNITION, order: "shuffled", ...task }, designs });
const person = (hit, miss, false_alarm, correct_rejection) => ({
  kind: "counts",
  counts: { hit, miss, false_alarm, correct_rejection },
});
const group = (...people) => ({ kind: "group", people });

function encoded({ shape, encode }, data) {
  const size = shape.reduce((a, b) => a * b);
  const room = new Float32Array(size + 20);
  encode(data, room, 10);
  expect([...room.subarray(0, 10), ...room.subarray(size + 10)].every((value) => value === 0)).toBe(true);
  return room.subarray(10, size + 10);
}

test("every design that is drawn is served, and fits every encoding", () => {
  const amount = (least) =>
    fc.oneof(
      fc.integer({ min: least, max: 30 }),
      fc.integer({ min: least, max: 9 }).map((n) => [n, 3 * n]),
    );
  const anyTask = fc.record({
    trials: fc.oneof(amount(1), fc.record({ old: amount(0), new: amount(0) })),
    people: fc.option(amount(2), { nil: undefined }),
  });
  const holds = (task, seed) => {
    const experiment = experimentOf(task);
    const design = experiment.drawDesign(randomStream(seed));
    const people = design.map((sizes) => person(sizes.old, 0, 0, sizes.new));
    const data = task.people ? group(...people) : people[0];
    expect(experiment.outside(data)).toBeUndefined();
    expect(experiment.designOf(data)).toEqual(design);
    for (const encoding of [experiment.features(), experiment.sequence()])
      expect(encoded(encoding, data).every(Number.isFinite)).toBe(true);
  };
  fc.assert(fc.property(anyTask, fc.nat(), holds), { seed: 6, numRuns: 150 });
});

test("a data set outside the designs is told what differs", () => {
  expect(experimentOf({ trials: 100 }).outside(person(30, 10, 5, 55))).toBe(
    'has 60 "new" and 40 "old" trials, not 100 shared evenly',
  );
  expect(experimentOf({ trials: { old: [10, 30], new: 60 } }).outside(person(30, 10, 5, 55))).toContain(
    "not 60 and 10 to 30",
  );
  expect(experimentOf({ trials: 4, people: 3 }).outside(group(person(1, 1, 1, 1)))).toBe("has 1 person, not 3");
  const observed = experimentOf({ trials: 100, order: "observed" }, [[{ old: 40, new: 60 }]]);
  expect(observed.outside(person(30, 10, 5, 55))).toBeUndefined();
  expect(observed.outside(person(25, 25, 25, 25))).toContain("as no one in the run's data had");
});

test("the weighted rows add up to the rows of trials", () => {
  const [experiment, data] = [experimentOf({ trials: [10, 20] }), person(5, 1, 0, 6)];
  const totals = (rows) =>
    [1, 2, 3, 4].map((channel) => sum(rows.map((value, at) => (at % 5 === channel ? value * rows[at - channel] : 0))));
  expect(totals(encoded(experiment.sequence(), data))).toEqual([0, 6, 5, 1]);
  expect(totals(encoded(experiment.set(), data))).toEqual([0, 6, 5, 1]);
});

test("the profile is the hit and false-alarm rates, averaged over a group", () => {
  const { profile } = experimentOf({ trials: 8, people: 2 });
  expect(profile.labels).toEqual(["hit", "false_alarm"]);
  expect(profile.of(group(person(4, 0, 1, 3), person(2, 2, 0, 0)))).toEqual([0.75, 0.25]);
});

test("spellings of a category agree, and other names stay apart", () => {
  expect(["FA", "False alarms", "falseAlarm", "FA_10", "CR", "Hits", "fair"].map(categoryKey)).toEqual([
    "false_alarm",
    "false_alarm",
    "false_alarm",
    "false_alarm_10",
    "correct_rejection",
    "hit",
    "fair",
  ]);
});

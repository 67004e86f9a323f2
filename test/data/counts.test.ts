import { expect, test } from "vitest";
import { csvText } from "../../src/data/csv-text.ts";
import { dataTable } from "../../src/data/data-table.ts";
import { RECOGNITION } from "../../src/experiment/trees/trees.ts";
import { reader } from "../support/data.ts";

const read = reader("trees", { trees: RECOGNITION });
const countsOf = ({ participants }) => Object.fromEntries(participants.map(({ id, data }) => [id, data.counts]));
const counts = (hit, miss, false_alarm, correct_rejection) => ({ hit, miss, false_alarm, correct_rejection });

const HEADER = "subject,hit,miss,false_alarm,correct_rejection\n";
const TABLE = `${HEADER}a,2,1,0,1\nb,0,0,1,0\n`;

test.each([
  ["a table of counts", TABLE, {}],
  ["other spellings", "Subject;CR;False alarms;Misses;Hits\na;1;0;1;2,0\nb;0;1;0;0\n", {}],
  ["renamed columns", TABLE.replace("subject,hit", "id,h"), { columns: { subject: "id", hit: "h" } }],
  ["trials", "subject,old,response\na,1,1\nb,0,1\na,1,1\na,1,0\na,0,0\na,0,NA\n", {}],
  [
    "coded trials",
    "subject,kind,key\na,1,m\nb,2,m\na,1,m\na,1,z\na,2,z\n",
    { columns: { old: "kind", response: "key" }, values: { old: { 1: 1, 2: 0 }, response: { m: 1, z: 0 } } },
  ],
  ["trials by category", "subject,category\na,hit\na,Hit\na,miss\na,CR\nb,FA\n", {}],
  ["a long table", "subject,category,count\na,hit,2\na,miss,1\na,cr,1\nb,fa,1\n", {}],
  [
    "an .mdt file",
    { "x.MDT": "a\r\nhit 2\r\nmiss\t1\r\nfa 0\r\ncr 1\r\n====\r\n\r\nb\nhit 0\nmiss 0\nfa 1\ncr 0\n===\n" },
    { file: "x.MDT" },
  ],
])("reads %s", async (_, content, settings) => {
  expect(countsOf(await read(content, settings))).toEqual({ a: counts(2, 1, 0, 1), b: counts(0, 0, 1, 0) });
});

test.each([
  ["a second row", `${TABLE}a,1,1,1,1\n`, {}, /csv:4: duplicate row: participant "a" already has counts on line 2/],
  ["a rate", `${HEADER}a,0.8,2,1,9\n`, {}, /csv:2: "hit" is a count/],
  ["a negative count", `${HEADER}a,1,-1,1,1\n`, {}, /csv:2: "miss" is a count/],
  ["a thousands mark", `${HEADER}a,1.000,1,1,1\n`, {}, /without a thousands mark/],
  ["a row of totals", `${TABLE}Total,2,1,1,1\n`, {}, /csv:4: "Total" seems to sum up/],
  ["a missing category", "subject,hit,miss,fa\na,1,1,1\n", {}, /csv:1: the column "correct_rejection" is missing/],
  ["an unknown category", "subject,category\na,hit\na,mis\n", {}, /csv:3: .*no category "mis". Did you mean "miss"/],
  ["items coded 1 and 2", "subject,old,response\na,1,1\na,2,0\n", {}, /csv:3: "old" has "2"/],
  ["a duplicate trial", "subject,trial,old,response\na,1,1,1\na,1,0,0\n", {}, /csv:3: duplicate trial/],
  [
    "an .mdt set that is short",
    { "x.mdt": "a\nhit 1\nmiss 1\nfa 1\n" },
    { file: "x.mdt" },
    /mdt:1: .*no count for "correct_rejection"/,
  ],
  [
    "an .mdt line that is no count",
    { "x.mdt": "a\nhit many\n" },
    { file: "x.mdt" },
    /mdt:2: expected a category and its count/,
  ],
])("refuses %s", (_, content, settings, message) => expect(read(content, settings)).rejects.toThrow(message));

test("splits categories by a column, and pools people", async () => {
  const trees = { old_10: ["hit_10", "miss_10"], old_90: ["hit_90", "miss_90"] };
  const file = "subject,rate,hit,miss\na,10,1,2\na,90,3,4\nb,90.0,10,20\n";
  const settings = { split_by: "rate", pool: true };
  expect(countsOf(await read(file, settings, { trees }))).toEqual({
    pooled: { hit_10: 1, miss_10: 2, hit_90: 13, miss_90: 24 },
  });
  await expect(read(`${file}b,50,1,1\n`, settings, { trees })).rejects.toThrow(/csv:5: .*no category "hit_50"/);
});

test("gives a hierarchical model one group, or one for each study that was written", async () => {
  const task = { trees: RECOGNITION, people: 2 };
  const [group] = (await read(TABLE, {}, task)).participants;
  expect(group.data.people.map((person) => person.counts)).toEqual([counts(2, 1, 0, 1), counts(0, 0, 1, 0)]);
  const studies = ["1", "2"].map((id) => ({ ...group, id }));
  expect((await read(csvText(dataTable(studies)), {}, task)).participants).toEqual(studies);
});

test("doubts more false alarms than hits", async () => {
  expect((await read(`${HEADER}a,1,9,8,2\n`)).understood.at(-1)).toMatch(/10.0% hits and 80.0% false alarms.*swapped/);
});

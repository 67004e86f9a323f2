import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { InputError } from "../../src/common/errors.ts";
import { csvText } from "../../src/data/csv-text.ts";
import { dataTable } from "../../src/data/data-table.ts";
import { featuresOf } from "../../src/experiment/categorization/stimuli.ts";
import { KRUSCHKE_TASK, reader } from "../support/data.ts";

const read = reader("categorization", KRUSCHKE_TASK);
const own = (...features) => ({ stimuli: "observed", features });
const plain = ({ participants }) =>
  participants.map(({ id, data: { stimuli, shown, feedback, response } }) => ({
    id,
    seen: shown.map((stimulus) => [...featuresOf(stimuli, stimulus)]),
    feedback,
    response,
  }));

const HEADER = "subject,trial,height,position,feedback,response\n";
const CLEAN = "subject,trial,x,y,feedback,response\n007,1,0.5,-2,1,0\n007,2,1234.5,3,0,\n7,1,0.5,-2,,1\n";
const EXPECTED = [
  {
    id: "007",
    seen: [
      [0.5, -2],
      [1234.5, 3],
    ],
    feedback: [1, 0],
    response: [0, -1],
  },
  { id: "7", seen: [[0.5, -2]], feedback: [-1], response: [1] },
];
const lines = CLEAN.trim().split("\n");
const byLine = (change) => lines.map(change).join("\n");
const quoteAll = (line, separator) =>
  line
    .split(",")
    .map((cell) => `"${cell}"`)
    .join(separator);

test.each([
  ["clean", CLEAN],
  ["semicolons and decimal commas", CLEAN.replaceAll(",", ";").replaceAll(".", ",")],
  ["tabs", CLEAN.replaceAll(",", "\t")],
  ["a BOM and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["Excel's Unicode text", Buffer.from(`\ufeff${CLEAN.replaceAll(",", "\t")}`, "utf16le")],
  ["every cell quoted", byLine((line) => quoteAll(line, ","))],
  ["spaces around quoted cells", byLine((line) => quoteAll(line, ", "))],
  ["other case and spaces in the header", CLEAN.replace(lines[0], " Subject ,TRIAL, X,y,Feedback,Response ")],
  ["R's write.csv", byLine((line, at) => `"${at || ""}",${line.replace(/,(?=,|$)/g, ",NA")}`)],
  [
    "R's write.table",
    byLine((line, at) => `${at ? `"${at}" ` : ""}${line.replace(/,(?=,|$)/g, ",NA").replaceAll(",", " ")}`),
  ],
  ["TRUE, FALSE and 1.0", CLEAN.replace("-2,1,0", "-2,TRUE,FALSE").replace(",,1", ",NaN,1.0")],
  ["empty rows", CLEAN.replaceAll("\n", "\n\n,,,,,\n")],
  ["a title", `Data by subject, trial and response\nsep=,\n\n${CLEAN}`],
  ["a comma at the end of each row", byLine((line) => `${line},`)],
  ["files joined with their headers", [lines[0], lines[1], lines[0], lines[2], lines[3]].join("\n")],
  ["rows in another order", [lines[0], lines[3], lines[2], lines[1]].join("\n")],
  ["a thousands mark and a typeset minus", CLEAN.replace("1234.5", '"1,234.5"').replaceAll("-", "−")],
  ["a row for an instruction screen", `${CLEAN}7,,,,,\n`],
])("reads a file with %s", async (_, content) => {
  expect(plain(await read(content, {}, own("x", "y")))).toEqual(EXPECTED);
});

test.each([
  ["a duplicate trial", `${HEADER}a,1,1,2,0,0\n\na,1.0,1,3,0,0\n`, /csv:4: duplicate trial: participant "a".*line 2/],
  ["an unknown stimulus", `${HEADER}a,1,1,2,0,0\na,2,9,2,0,0\n`, /csv:3: unknown stimulus.*height 9, position 2/],
  [
    "a missing column",
    `Title\n${HEADER.replace("response", "respons")}a,1,1,2,0,0\n`,
    /csv:2: the column "response" is missing. Did you mean "respons"/,
  ],
  ["a column twice", `${HEADER.trim()},response\na,1,1,2,0,0,1\n`, /csv:1: 2 columns are named "response"/],
  ["a short row", `${HEADER}a,1,1,2,0,0\na,2,1,3,0\n`, /csv:3: this row has 5 cells, but the header has 6/],
  ["a long row", `${HEADER}a,1,1,5,2,0,0\n`, /csv:2: this row has 7 cells/],
  [
    "a fault below a cell of two lines",
    `${HEADER.trim()},note\na,1,1,2,0,0,"x\ny"\na,x,1,2,0,0,\n`,
    /csv:4: "trial" must be a number/,
  ],
  ["an open quote", `${HEADER}"a,1,1,2,0,0\n`, /csv:2: a quotation mark/],
  ["nothing", " \n", /csv:1: this file is empty/],
  ["only a header", HEADER, /csv:1: this file is empty below its header/],
  ["no id", `${HEADER}a,1,1,2,0,0\n,2,1,2,0,0\n`, /csv:3: "subject" is empty/],
  ["an id in two spellings", `${HEADER}P1,1,1,2,0,0\np1,2,1,2,0,0\n`, /seem to be one participant/],
  ["a terminal's escape in an id", `${HEADER}\x1b[2Ja,1,1,2,0,0\n`, /csv:2: the id "\\u001b\[2Ja" holds/],
  ["an ambiguous number", `${HEADER}a,"1,001",1,2,0,0\n`, /csv:2: .*could mean 1.001 or 1001/],
  ["no responses", `${HEADER}a,1,1,2,0,NA\n`, /every response/],
  [
    "too many trials",
    HEADER + Array.from({ length: 2001 }, (_, t) => `a,${t},1,2,0,0\n`).join(""),
    /csv:2002: .*limit is 2,000/,
  ],
  ["too many rows", HEADER + "\n".repeat(5_000_002), /more than 5,000,000 rows/],
])("names the row and the cause for %s", async (_, content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

describe("codes other than 0 and 1", () => {
  const CODED = `${HEADER}a,1,1,2,A,2\na,2,2,1,B,1\n`;
  const pasted = async (content, settings) => {
    const { message } = await read(content, settings).catch((error) => error);
    return parse(message.slice(message.lastIndexOf("data:\n"))).data;
  };

  test("are refused, with lines that work when pasted", async () => {
    const [{ feedback, response }] = plain(await read(CODED, await pasted(CODED)));
    expect([feedback, response]).toEqual([
      [0, 1],
      [1, 0],
    ]);
  });

  test("are left open when more than two are common", async () => {
    const { values } = await pasted(`${HEADER}a,1,1,2,0,1\na,2,1,2,0,2\na,3,1,2,0,3\n`);
    expect(values.response).toEqual({ 1: "FILL_IN", 2: "FILL_IN", 3: "FILL_IN" });
  });

  test("leave 0 without a meaning of its own", async () => {
    const values = { response: { 1: 0, 2: 1 } };
    await expect(read(`${HEADER}a,1,1,2,0,0\n`, { values })).rejects.toThrow(/"0", which data.values does not map/);
  });

  test("match in any case, and `otherwise` takes the rest", async () => {
    const values = { response: { left: 0, right: 1, otherwise: "missing" } };
    const result = await read(`${HEADER}a,1,1,2,0,LEFT\na,2,1,2,0,right\na,3,1,2,0,space\n`, { values });
    expect(plain(result)[0].response).toEqual([0, 1, -1]);
    expect(result.understood.join("\n")).toContain('"space" as missing');
  });
});

describe("a column that says whether the response was right", () => {
  const responses = Array.from({ length: 40 }, (_, trial) => (trial >> 1) % 2);
  const categories = responses.map((_, trial) => trial % 2);
  const file =
    HEADER + responses.map((r, t) => `a,${t},${["1,2", "2,1"][t % 2]},${Number(r === categories[t])},${r}\n`).join("");

  test("is not taken for the category", () => expect(read(file)).rejects.toThrow(/correct: feedback/));

  test("gives the category once it is declared", async () => {
    expect(plain(await read(file, { columns: { correct: "feedback" } }))[0].feedback).toEqual(categories);
  });
});

describe("a file in its own layout", () => {
  const FILE = [
    "cond,id,session,block,n,phase,picture,answer,key",
    "x,1,1,2,1,test,p_10.png,1,1",
    "x,1,1,1,10,learn,p_01.png,0,1",
    "x,1,1,1,9,learn,p_11.png,1,1",
    "y,1,1,1,1,learn,p_01.png,0,0",
    "y,1,2,1,1,learn,broken,0,9",
  ].join("\n");
  const SETTINGS = {
    columns: {
      subject: ["cond", "id"],
      trial: ["block", "n"],
      stimulus: "picture",
      feedback: "answer",
      response: "key",
    },
    where: { session: 1 },
    without_feedback: { phase: "test" },
    lookup: "digits",
    keep: ["cond"],
  };
  const TASK = own("f1", "f2");
  const PEOPLE = [
    {
      id: "x_1",
      seen: [
        [1, 1],
        [0, 1],
        [1, 0],
      ],
      feedback: [1, 0, -1],
      response: [1, 1, 1],
    },
    { id: "y_1", seen: [[0, 1]], feedback: [0], response: [0] },
  ];

  test("is read by settings alone, which say what they did", async () => {
    const result = await read(FILE, SETTINGS, TASK);
    expect(plain(result)).toEqual(PEOPLE);
    expect(result.participants.map(({ kept }) => kept)).toEqual([{ cond: "x" }, { cond: "y" }]);
    expect(result.understood).toEqual([
      "Read 5 rows from data.csv.",
      "Left out 1 row by data.where, keeping those in which session is 1.",
      "2 participants, with 1 to 3 trials each.",
      "Missed responses: none. Trials without feedback: 1 (25.0%).",
      "Accuracy: 75.0% on average, from 50% to 100%.",
    ]);
  });

  test("looks features up in a table", async () => {
    const files = { "data.csv": FILE, "pictures.csv": "picture;F1;F2\np_10.png;1;0\np_01.png;0;1\np_11.png;1;1\n" };
    expect(plain(await read(files, { ...SETTINGS, lookup: "pictures.csv" }, TASK))).toEqual(PEOPLE);
    const lookup = [{ stimulus: "p_10.png", f1: 1, f2: 0 }];
    await expect(read(FILE, { ...SETTINGS, lookup }, TASK)).rejects.toThrow(/csv:3: unknown stimulus.*p_01.png/);
  });

  test.each([
    [{ session: { to: 1 }, cond: { not: "X" } }, ["y_1"]],
    [{ n: { from: 9, to: 10 } }, ["x_1"]],
    [{ key: ["0.0", true] }, ["x_1", "y_1"]],
  ])("keeps the rows where %j", async (where, ids) => {
    expect(plain(await read(FILE, { ...SETTINGS, where }, TASK)).map(({ id }) => id)).toEqual(ids);
  });

  test.each([
    [{ where: { session: 3 } }, /leaves no rows.*has "1" and "2"/],
    [{ where: { sesion: 1 } }, /"sesion" is missing. Did you mean "session"/],
    [{ keep: ["phase"] }, /csv:3: participant "x_1" has phase "learn" here, but "test" on line 2/],
    [{ columns: { respons: "key" } }, /Did you mean "response"/],
    [{ values: { subject: { 1: 2 } } }, /read as it is/],
    [{ values: { correct: { 1: 1 } } }, /either feedback or correct/],
    [{ pool: true }, /is for processing trees/],
  ])("refuses %j", (change, message) => expect(read(FILE, { ...SETTINGS, ...change }, TASK)).rejects.toThrow(message));

  test("does not stand in the way of new files in rulepf's own columns", async () => {
    const fresh = "subject,trial,f1,f2,feedback,response\nb,1,0,1,1,0\n";
    const responseUnder = async (response) =>
      plain(
        await read(fresh, { ...SETTINGS, columns: { feedback: "answer" }, values: { response } }, TASK, {
          newFiles: true,
        }),
      )[0].response;
    expect(await responseUnder({ 1: 0, 2: 1 })).toEqual([0]);
    expect(await responseUnder({ 0: 1, 1: 0 })).toEqual([1]);
    expect(plain(await read(FILE, SETTINGS, TASK, { newFiles: true }))).toEqual(PEOPLE);
  });
});

test("a glob makes each file a participant, whatever the folder is called", async () => {
  const files = {
    "study [2]/p10.csv": "height,position,feedback,response\n1,2,0,1\n",
    "study [2]/p2.csv": "Response;Feedback;Position;Height\r\n0;1;1;2\r\n",
    "study [2]/~$p2.csv": "",
  };
  const result = await read(files, { file: "study [2]/*.csv", columns: { subject: "(file)" } });
  expect(plain(result)).toEqual([
    { id: "p2", seen: [[2, 1]], feedback: [1], response: [0] },
    { id: "p10", seen: [[1, 2]], feedback: [0], response: [1] },
  ]);
  await expect(read(files, { file: "*.tsv" })).rejects.toThrow(/no file matches/);
});

test("ids stay text in a spreadsheet, and numbers stay numbers", () => {
  const rows = [
    ["=1+1", -0.5],
    ["@x", "-1e-3"],
    ["a,b", Number.NaN],
    ["-1+1", undefined],
  ];
  expect(csvText({ columns: ["id", "x"], rows })).toBe(`id,x\n"'=1+1",-0.5\n"'@x",-1e-3\n"a,b",\n"'-1+1",\n`);
});

test("what is written is read back the same, whatever the id", async () => {
  const [person] = (await read(CLEAN, {}, own("x", "y"))).participants;
  const characters = fc.constantFrom(..."'=+-@\",;<>/.#1aë");
  const ids = fc.string({ unit: characters, minLength: 1, maxLength: 5 });
  const roundTrip = async (id) => {
    const written = csvText(dataTable([{ ...person, id, truth: { eps: 0.1, x: 2 } }]));
    expect(plain(await read(written, {}, own("x", "y")))).toEqual([{ ...EXPECTED[0], id }]);
  };
  await fc.assert(fc.asyncProperty(ids, roundTrip), { seed: 1, numRuns: 200 });
});

test("any damage to a file gives participants or an error that names the file", async () => {
  const edits = fc.array(fc.tuple(fc.nat(CLEAN.length), fc.nat(3), fc.constantFrom(...',;\t\n" .x9', "")), {
    maxLength: 4,
  });
  const survives = async (changes) => {
    const damaged = changes.reduce((text, [at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut), CLEAN);
    const result = await read(damaged, {}, own("x", "y")).catch((error) => error);
    if (result instanceof InputError) expect(result.message).toMatch(/data.csv:\d+: /);
    else expect(result.participants.length).toBeGreaterThan(0);
  };
  await fc.assert(fc.asyncProperty(edits, survives), { seed: 1, numRuns: 300 });
});

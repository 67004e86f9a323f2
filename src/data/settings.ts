import { type Static, type TObject, Type } from "@sinclair/typebox";
import { choice, either, filePath, section } from "../common/schema.ts";
import { featureNames } from "../experiment/categorization/task.ts";

const NAME = Type.String({ minLength: 1 });
const VALUE = Type.Union([Type.String(), Type.Number(), Type.Boolean()]);
const VALUES = Type.Array(VALUE, { minItems: 1 });

const CONDITION = either(
  [
    VALUE,
    VALUES,
    section("A range, and values to leave out.", {
      from: Type.Optional(Type.Number({ description: "The smallest value." })),
      to: Type.Optional(Type.Number({ description: "The largest value." })),
      not: Type.Optional(Type.Union([VALUE, VALUES], { description: "A value, or a list of values, to leave out." })),
    }),
  ],
  {
    description: "What this column must hold.",
    expected: "a value, a list of values, {from: 0, to: 299} or {not: [3, 7]}",
  },
);

export const DATA_KEYS = {
  file: Type.Optional(
    either([filePath("A file or a glob."), Type.Array(filePath("A file or a glob."), { minItems: 1 })], {
      description:
        "The participants' data: a CSV or TSV file with a row for each trial, a glob such as data/*.csv, or a list of those.",
      expected: "a path, a glob such as data/*.csv, or a list of those",
    }),
  ),
  columns: Type.Optional(
    Type.Record(
      Type.String(),
      either([NAME, Type.Array(NAME, { minItems: 1 })], {
        description:
          "The file's name for it. subject and trial may take several columns, and (file) is the file's own name.",
        expected: "a column's name, or a list of names",
      }),
      { description: "rulepf's name for a column, then the file's: {subject: [condition, id], response: key}." },
    ),
  ),
  where: Type.Optional(
    Type.Record(Type.String(), CONDITION, {
      description: "Keeps only the rows that meet every condition: {session: 1, trial: {to: 299}}.",
    }),
  ),
  values: Type.Optional(
    Type.Record(
      Type.String(),
      Type.Record(
        Type.String(),
        either([Type.Number(), Type.Literal("missing")], {
          description: "What it means.",
          expected: "0, 1 or missing (any number for a feature)",
        }),
      ),
      {
        description:
          "For a column under rulepf's name, what each value in the file means: {response: {A: 0, B: 1, otherwise: missing}}.",
      },
    ),
  ),
  features: Type.Optional(featureNames("The stimuli's features, when the task has no table of stimuli.")),
  lookup: Type.Optional(
    either(
      [
        choice(["digits"], { description: "The digits in the stimulus's name are its features, as in 01101.jpg." }),
        filePath("A CSV file with a stimulus column and a column for each feature."),
        Type.Array(Type.Record(Type.String(), VALUE), { minItems: 1, description: "A row for each stimulus." }),
      ],
      {
        description:
          "Where the features come from when the data name each stimulus in one column: a table (inline or a CSV file), or digits.",
        expected: "digits, a CSV file, or a list such as [{stimulus: a, height: 1, position: 2}]",
      },
    ),
  ),
  without_feedback: Type.Optional(
    Type.Record(Type.String(), CONDITION, {
      minProperties: 1,
      description:
        "The trials on which no feedback was shown although the file has a category for them: {phase: test}.",
    }),
  ),
  keep: Type.Optional(
    Type.Array(NAME, {
      uniqueItems: true,
      description: "Columns that describe a participant, such as a condition, to carry into summary.csv.",
    }),
  ),
  split_by: Type.Optional(
    Type.String({
      description:
        "For processing trees: a column whose value is added to each category's name, so that hit at 10 counts as hit_10.",
    }),
  ),
  pool: Type.Optional(
    Type.Boolean({ description: "For processing trees: adds up everyone's counts, and fits them as one participant." }),
  ),
};

export type DataSettings = Static<TObject<typeof DATA_KEYS>>;
export type Condition = Static<typeof CONDITION>;

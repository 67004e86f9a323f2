import { numberIn } from "../../common/csv/cells.ts";
import { groupBy } from "../../common/lists.ts";
import { significant } from "../../common/words.ts";
import type { Cell, Table } from "../../findings/findings.ts";
import { mean, median, sum } from "../../stats/describe.ts";
import { type ComparedRun, type Estimate, mostProbable } from "./compared-run.ts";
import type { Lineup } from "./lineup.ts";
import type { Shift } from "./shifts.ts";

/** With more runs than this, a table has a row for each of them, and not a column. */
const MOST_ABREAST = 12;
const MOST_SETTINGS_ABREAST = 3;

export function runsTable({ runs }: Lineup): Table {
  return table(
    "runs",
    "Runs",
    ["run", "name"],
    runs.map(({ label, name }) => [label, name]),
  );
}

export function settingsTable({ runs, settings }: Lineup): Table {
  const rows = settings.map(({ key, texts }) => [key, ...texts]);
  const byRun = table("settings", "Settings that differ", ["setting", ...runs.map(({ label }) => label)], rows);
  return runs.length > settings.length && runs.length > MOST_SETTINGS_ABREAST ? transposed(byRun) : byRun;
}

export function estimatesTable({ runs, parameters }: Lineup): Table {
  const fitted = runs.filter(({ estimates }) => estimates.size > 0);
  const isOne = fitted.every(({ fingerprints }) => fingerprints.size === 1);
  const cellOf = (estimates: Estimate[]): string =>
    isOne
      ? `${significant(estimates[0].mean)} [${significant(estimates[0].q05)}, ${significant(estimates[0].q95)}]`
      : `${significant(mean(estimates.map((each) => each.mean)))} (${significant(median(estimates.map(({ sd }) => sd)))})`;
  const rows = fitted.map((run) => [
    run.label,
    isOne ? [...run.fingerprints.keys()][0] : run.fingerprints.size,
    ...parameters.map(({ name }) => {
      const estimates = run.estimates.get(name);
      const fixed = run.manifest.parameters.find((parameter) => parameter.name === name)?.prior;
      return estimates ? cellOf([...estimates.values()]) : fixed === undefined ? "" : `fixed at ${fixed}`;
    }),
    run.rows("evidence").length > 0 ? sum(run.rows("evidence").map((row) => numberIn(row.log_evidence))) : undefined,
  ]);
  const title = isOne
    ? "Posterior means, with 90% intervals"
    : "Posterior means averaged over participants, with the median posterior SD";
  return table(
    "estimates",
    title,
    ["run", isOne ? "subject" : "participants", ...parameters.map(({ name }) => name), "log evidence"],
    rows,
  );
}

export function shiftsTable({ parameters }: Lineup, shifts: Shift[]): Table {
  const isOne = shifts.every(({ subject }) => subject === shifts[0].subject);
  const signed = (shift: number): string => `${shift < 0 ? "" : "+"}${shift.toFixed(2)}`;
  const rows = [...groupBy(shifts, ({ run }) => run)].map(([run, own]) => [
    run,
    own[0].from,
    ...parameters.map(({ name }) => {
      const values = own.filter(({ parameter }) => parameter === name).map(({ shift }) => shift);
      if (values.length === 0) return "";
      const largest = values.reduce((most, next) => (Math.abs(next) > Math.abs(most) ? next : most));
      return isOne ? signed(largest) : `${signed(median(values))} (${signed(largest)})`;
    }),
  ]);
  const title = `Shift in posterior SDs${isOne ? "" : ": the participants' median, and the largest"}`;
  return table("shift_overview", title, ["run", "from", ...parameters.map(({ name }) => name)], rows);
}

export function modelsTable({ runs }: Lineup): Table {
  const rows = runs.flatMap(({ label, probabilities }: ComparedRun) => {
    const people = [...probabilities.values()];
    const winners = people.map(mostProbable);
    return [...(people[0]?.keys() ?? [])].map((model) => [
      label,
      model,
      mean(people.map((person) => Number(person.get(model)))),
      `${winners.filter((winner) => winner === model).length} of ${people.length}`,
    ]);
  });
  return table(
    "models",
    "Posterior model probabilities",
    ["run", "model", "mean probability", "most probable for"],
    rows,
  );
}

/** One of the runs' own tables, with the rows that are about the same thing next to each other. */
export function stackedTable({ runs }: Lineup, name: string, title: string, keys: string[]): Table {
  const all = runs.flatMap((run) => run.rows(name).map((row) => ({ label: run.label, row })));
  const values = [...new Set(all.flatMap(({ row }) => Object.keys(row)))].filter((column) => !keys.includes(column));
  const cellOf = (text = ""): Cell => (Number.isNaN(numberIn(text)) ? text : numberIn(text));
  const rows = [...groupBy(all, ({ row }) => keys.map((key) => row[key]).join()).values()]
    .flat()
    .map(({ label, row }) => [...keys.map((key) => row[key]), label, ...values.map((column) => cellOf(row[column]))]);
  return table(name, title, [...keys, "run", ...values], rows);
}

export function verdictsTable({ runs }: Lineup): Table {
  const checks = [...new Set(runs.flatMap(({ manifest }) => manifest.checks.map(({ check }) => check)))];
  const rows = checks.map((name) => [
    name,
    ...runs.map(({ manifest }) => manifest.checks.find(({ check }) => check === name)?.verdict),
  ]);
  const byRun = table("verdicts", "Verdicts", ["check", ...runs.map(({ label }) => label)], rows);
  return runs.length > MOST_ABREAST ? transposed(byRun) : byRun;
}

/** Without the columns that no run fills. */
function table(name: string, title: string, columns: string[], rows: Cell[][]): Table {
  const isFilled = (_: unknown, at: number): boolean => rows.some((row) => (row[at] ?? "") !== "");
  return {
    name: `compare_${name}`,
    title,
    columns: columns.filter(isFilled),
    rows: rows.map((row) => row.filter(isFilled)),
  };
}

function transposed({ columns: [, ...labels], rows, ...rest }: Table): Table {
  return {
    ...rest,
    columns: ["run", ...rows.map(([heading]) => String(heading))],
    rows: labels.map((label, at) => [label, ...rows.map((row) => row[at + 1])]),
  };
}

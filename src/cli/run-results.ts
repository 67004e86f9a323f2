import { join } from "node:path";
import { groupBy } from "../common/lists.ts";
import { countOf } from "../common/words.ts";
import type { RunResult } from "../runs/execute.ts";
import { EXIT } from "./exit-status.ts";
import { findingLines, indented, print, printJson } from "./print.ts";

export function printResults(results: RunResult[], asJson = false): void {
  if (asJson) printJson(results);
  for (const result of results) {
    if (result.status === "failed") {
      const failures = result.failures.map(({ title, message }) => `${title}: ${message}`);
      console.error(
        [`\n${result.name} failed. Any earlier result in ${result.folder} is untouched.`, ...indented(failures)].join(
          "\n",
        ),
      );
    } else if (!asJson) {
      print(...linesOf(result));
    }
  }
  if (!asJson) for (const hint of compareHints(results)) print("", hint);
}

export function exitStatusOf(results: RunResult[], isStrict = false): number {
  const failures = results.flatMap((result) => (result.status === "failed" ? result.failures : []));
  if (failures.length > 0) return failures.every(({ isBadInput }) => isBadInput) ? EXIT.badInput : EXIT.taskFailed;
  const checks = results.flatMap((result) => (result.status === "done" ? result.checks : []));
  return isStrict && checks.some(({ verdict }) => verdict === "fail") ? EXIT.checkFailed : EXIT.done;
}

function linesOf({ name, folder, ran, cached, tables, headlines, checks }: RunResult & { status: "done" }): string[] {
  const width = Math.max(...checks.map(({ check }) => check.length));
  const verdicts = checks.map(
    ({ check, verdict, message }) => `${verdict.toUpperCase()}  ${check.padEnd(width)}  ${message}`,
  );
  return [
    "",
    `${name} (${countOf(ran, "task")} run, ${cached} cached)`,
    ...findingLines({ tables, headlines }),
    ...(verdicts.length > 0 ? ["", "Checks", ...indented(verdicts)] : []),
    "",
    `Report: ${join(folder, "report.html")}`,
  ];
}

/** The commands that compare a sweep's runs with each other, and an edited spec's result with the one before. */
function compareHints(results: RunResult[]): string[] {
  const done = results.filter((result) => result.status === "done");
  const command = (folder: string): string => `rulepf compare ${/[\s()]/.test(folder) ? `"${folder}"` : folder}`;
  return [...groupBy(done, ({ sweep }) => sweep)].flatMap(([sweep, runs]) => {
    if (sweep === undefined)
      return runs.flatMap(({ hasChanged, folder }) => (hasChanged ? `To see what changed: ${command(folder)}` : []));
    const [{ name, folder }] = runs;
    const place = folder.slice(0, folder.length - name.length + sweep.length);
    return runs.length > 1 ? `To compare these ${runs.length} runs: ${command(place)} --out comparison` : [];
  });
}

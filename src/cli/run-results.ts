import { join } from "node:path";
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

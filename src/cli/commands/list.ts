import { type ListedRun, listRuns } from "../../runs/listing.ts";
import type { SharedOptions } from "../options.ts";
import { print, printJson, tableLines } from "../print.ts";

export function list({ runsDir, json }: SharedOptions): void {
  const runs = listRuns(runsDir);
  if (json) printJson(runs);
  else if (runs.length === 0) print(`There are no runs in ${runsDir} yet. To make a spec to run: rulepf init`);
  else print(tableLines({ columns: COLUMNS, rows: runs.map(rowOf) }, Infinity).join("\n"));
}

const COLUMNS = ["finished", "model", "method", "participants", "checks", "earlier", "run"];

function rowOf({ name, finished, model, method, participants, checks, earlier }: ListedRun): string[] {
  const { source, count } = participants;
  const tally = ["fail", "warn", "pass"].flatMap((verdict) => {
    const given = checks.filter((check) => check.verdict === verdict).length;
    return given > 0 ? `${given} ${verdict}` : [];
  });
  const whom = { file: String(count), simulated: `${count} simulated`, demo: "demo" }[source];
  return [localTime(new Date(finished)), model, method, whom, tally.join(", "), earlier ? String(earlier) : "", name];
}

function localTime(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
}

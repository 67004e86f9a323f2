import { groupBy } from "../../common/lists.ts";
import { countOf } from "../../common/words.ts";
import { planRun } from "../../plan/plan.ts";
import { toMermaid } from "../../runs/preview/mermaid.ts";
import { type Preview, type PreviewedTask, previewPlans } from "../../runs/preview/preview.ts";
import { loadRuns } from "../../spec/load.ts";
import type { SharedOptions } from "../options.ts";
import { print, printJson } from "../print.ts";

interface PlanOptions extends SharedOptions {
  force?: boolean;
  mermaid?: boolean;
}

export async function plan(files: string[], options: PlanOptions): Promise<void> {
  const plans = await Promise.all((await loadRuns({ files, ...options })).map(planRun));
  const previews = previewPlans(plans, options.runsDir, options.force);
  if (options.json) printJson(previews);
  else print((options.mermaid ? toMermaid(previews) : linesOf(previews)).join("\n"));
}

/** Tasks are numbered across all runs, and one that several runs share is listed under the first. */
function linesOf(previews: Preview[]): string[] {
  const numbers = new Map<string, number>();
  const width = previews.flatMap(({ tasks }) => tasks).reduce((most, { title }) => Math.max(most, title.length), 0);
  const row = ({ key, title, needs }: PreviewedTask): string => {
    const needed = needs.length > 0 ? `needs ${needs.map((need) => numbers.get(need)).join(", ")}` : "";
    return `${String(numbers.get(key)).padStart(6)}  ${title.padEnd(width)}  ${needed}`.trimEnd();
  };
  return previews.flatMap((preview, at) => {
    const own = preview.tasks.filter(({ key }) => !numbers.has(key));
    for (const { key } of own) numbers.set(key, numbers.size + 1);
    const groups = [...groupBy(own, headingOf)].flatMap(([heading, tasks]) => ["", heading, ...tasks.map(row)]);
    return [...(at > 0 ? [""] : []), tallyOf(preview, preview.tasks.length - own.length), ...groups];
  });
}

function headingOf({ status, reasons }: PreviewedTask): string {
  return status === "cached" ? "  Cached" : `  Will run, because ${reasons.join("\n                and ")}`;
}

function tallyOf({ name, since, tasks }: Preview, shared: number): string {
  const toRun = tasks.filter(({ status }) => status === "run").length;
  return [
    `${name}: ${toRun} of ${countOf(tasks.length, "task")} will run, and ${tasks.length - toRun} cached.`,
    ...(since ? [`Changes are since ${since}.`] : []),
    ...(shared > 0 ? [`It shares ${countOf(shared, "task")} with the runs above.`] : []),
  ].join(" ");
}

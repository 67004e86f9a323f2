import { listOf } from "../../common/words.ts";
import { chooseBackend } from "../../networks/backends/choose.ts";
import { type InferRequest, inferWith } from "../../runs/infer/infer.ts";
import { openWithData } from "../../runs/infer/stored-run.ts";
import type { SharedOptions } from "../options.ts";
import { findingLines, print, printJson } from "../print.ts";
import { withWorkers } from "../progress/outside-cache.ts";

export async function infer(folder: string, dataFiles: string[], options: SharedOptions & InferRequest): Promise<void> {
  const run = await openWithData(folder, dataFiles, options.set ?? []);
  const { backend } = await chooseBackend(options.backend);
  const inferred = await withWorkers("Fit the participants", { ...options, backend }, (context) =>
    inferWith(run, options, context),
  );
  if (options.json) printJson(inferred);
  else print(...findingLines(inferred), "", `Wrote ${listOf(inferred.files)}.`);
}

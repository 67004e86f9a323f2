import { join } from "node:path";
import { listOf } from "../../common/words.ts";
import { chooseBackend } from "../../networks/backends/choose.ts";
import { type InferRequest, inferWith } from "../../runs/infer/infer.ts";
import { openWithData } from "../../runs/infer/stored-run.ts";
import { findManifest } from "../../runs/manifest.ts";
import type { SharedOptions } from "../options.ts";
import { findingLines, print, printJson } from "../print.ts";
import { withWorkers } from "../progress/outside-cache.ts";

export async function infer(
  named: string,
  dataFiles: string[],
  options: SharedOptions & InferRequest & { draws: number },
): Promise<void> {
  const folder = [named, join(options.runsDir, named)].find(findManifest) ?? named;
  const run = await openWithData(folder, dataFiles, options);
  const { backend } = await chooseBackend(options.backend);
  const inferred = await withWorkers("Fit the participants", { ...options, backend }, (context) =>
    inferWith(run, options, context),
  );
  // The run's settings may leave rows of the new files out, and `check` cannot show that.
  const understood = run.resolved.read?.understood ?? [];
  if (options.json) printJson({ ...inferred, understood });
  else print(...understood, ...findingLines(inferred), "", `Wrote ${listOf(inferred.files)}.`);
}

import { basename } from "node:path";
import { InputError } from "../../common/errors.ts";
import { planRun } from "../../plan/plan.ts";
import { writeBundle } from "../../remote/bundle.ts";
import { loadRuns } from "../../spec/load.ts";
import type { SharedOptions } from "../options.ts";
import { print, printJson } from "../print.ts";

export async function bundle(files: string[], options: SharedOptions & { out?: string }): Promise<void> {
  const runs = await loadRuns({ files, ...options });
  await Promise.all(runs.map(planRun));
  const [{ name, sweep }] = runs;
  const file = options.out ?? `${basename(sweep?.name ?? name)}.tar.gz`;
  if (!/^[^.].*\.(tar\.gz|tgz)$/.test(basename(file))) {
    throw new InputError(`--out: expected a name that ends in .tar.gz, but found "${file}".`);
  }
  const folder = await writeBundle(runs, options.backend, file);
  if (options.json) return printJson({ file, script: `${folder}/run.sh`, runs: runs.map((run) => run.name) });
  print(
    `Wrote ${file}.${runs.some(({ read }) => read) ? " It holds your data files, whole." : ""}`,
    `Unpack it, upload the folder ${folder}, and give its run.sh to a batch job.`,
    `The run folders appear in ${folder}/runs.`,
  );
}

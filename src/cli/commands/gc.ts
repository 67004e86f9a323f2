import { megabytes } from "../../common/text-file.ts";
import { countOf } from "../../common/words.ts";
import { Cache } from "../../engine/cache.ts";
import { type CacheFile, FATES, prune } from "../../engine/prune.ts";
import { findRuns } from "../../runs/find.ts";
import { sum } from "../../stats/describe.ts";
import type { SharedOptions } from "../options.ts";
import { print, printJson } from "../print.ts";

interface GcOptions extends SharedOptions {
  dryRun?: boolean;
  all?: boolean;
}

export async function gc({ runsDir, dryRun = false, all, json }: GcOptions): Promise<void> {
  const cache = new Cache(runsDir);
  const used = (): string[] => findRuns(runsDir).flatMap(({ manifest }) => manifest.tasks.map(({ key }) => key));
  const files = await prune(cache, { used, all, dryRun });
  const [removed, kept] = [false, true].map((isKept) => files.filter(({ fate }) => FATES[fate].isKept === isKept));
  if (json) return printJson({ cache: cache.folder, dryRun, freedBytes: bytesOf(removed), removed, kept });

  const [remove, keep] = dryRun ? ["Would remove", "Would keep"] : ["Removed", "Kept"];
  const lines = Object.entries(FATES).flatMap(([fate, { isKept, words }]) => {
    const alike = files.filter((file) => file.fate === fate);
    const amount = `${countOf(alike.length, "file")} (${megabytes(bytesOf(alike))})`;
    return alike.length > 0 ? `${isKept ? keep : remove} ${amount} ${words}.` : [];
  });
  const hint = kept.some(({ fate }) => fate !== "running") ? ["To remove all that is not running, add --all."] : [];
  print(...lines, ...(removed.length === 0 ? [`There is nothing to remove from ${cache.folder}.`] : []), ...hint);
}

function bytesOf(files: CacheFile[]): number {
  return sum(files.map(({ bytes }) => bytes));
}

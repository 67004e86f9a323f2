import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { hasCode } from "../common/errors.ts";
import { groupBy } from "../common/lists.ts";
import type { Cache } from "./cache.ts";
import { isLocked } from "./lock.ts";

/** Why a file of the cache stays or goes, in order of precedence. */
export const FATES = {
  running: { isKept: true, words: "of a run that is under way" },
  used: { isKept: true, words: "that run folders use" },
  unfinished: { isKept: true, words: "from which an unfinished run can go on" },
  leftover: { isKept: false, words: "left over from interrupted runs" },
  unused: { isKept: false, words: "of results that can be computed again" },
} as const;

export interface CacheFile {
  name: string;
  bytes: number;
  fate: keyof typeof FATES;
}

export interface PruneRequest {
  /** The keys that run folders use. Asked for only once no run can start. */
  used(): string[];
  /** Keep only what a running process needs. */
  all?: boolean;
  dryRun?: boolean;
}

/** `owner` is a task's key or a reservation's id, and `kind` is undefined for a half-written file. */
interface Found extends Omit<CacheFile, "fate"> {
  owner: string;
  kind?: string;
  modified: number;
}

const OUR_FILE = /^([\da-f]{24}|[\da-f-]{36})\.(result|json|checkpoint|lock|wanted)(\.\d+)?$/;
const UNFINISHED_KEPT_MS = 7 * 24 * 3600 * 1000;

/** Removes what nothing needs, and returns the fate of every file. A file that rulepf did not write is left alone. */
export async function prune(cache: Cache, request: PruneRequest): Promise<CacheFile[]> {
  if (!existsSync(cache.folder)) return [];
  if (request.dryRun) return judge(cache, request);
  const remove = (): CacheFile[] => {
    const files = judge(cache, request);
    for (const { name, fate } of files)
      if (!FATES[fate].isKept) rmSync(join(cache.folder, name), { recursive: true, force: true });
    return files;
  };
  // A full disk has no room for the lock. No run can start there either, and this is when gc is needed most.
  return cache
    .exclusively(remove)
    .catch((error) => (hasCode(error, "ENOSPC", "EDQUOT") ? remove() : Promise.reject(error)));
}

function judge(cache: Cache, { used, all }: PruneRequest): CacheFile[] {
  const files = filesIn(cache.folder);
  const ofKind = groupBy(files, ({ kind }) => kind);
  const ownersOf = (kind: string): string[] => (ofKind.get(kind) ?? []).map(({ owner }) => owner);
  const running = new Set(ownersOf("lock").filter((owner) => isLocked(join(cache.folder, owner))));
  const unfinished = new Set<string>();
  for (const { name, owner, modified } of ofKind.get("wanted") ?? []) {
    const keys = keysIn(join(cache.folder, name));
    const isResumable = !all && Date.now() - modified < UNFINISHED_KEPT_MS && !cache.holdsAll(keys);
    for (const key of [owner, ...keys]) {
      if (running.has(owner)) running.add(key);
      else if (isResumable) unfinished.add(key);
    }
  }
  const inUse = new Set(all ? [] : used());

  const fateOf = ({ owner, kind }: Found): CacheFile["fate"] => {
    const isResult = kind === "result" || kind === "json";
    if (running.has(owner)) return "running";
    if (isResult && inUse.has(owner)) return "used";
    if (kind && kind !== "lock" && unfinished.has(owner)) return "unfinished";
    return isResult ? "unused" : "leftover";
  };
  return files.map((file) => ({ name: file.name, bytes: file.bytes, fate: fateOf(file) }));
}

function filesIn(folder: string): Found[] {
  return readdirSync(folder).flatMap((name) => {
    const [, owner, kind, temporary] = OUR_FILE.exec(name) ?? [];
    const stats = owner && statSync(join(folder, name), { throwIfNoEntry: false });
    if (!stats) return [];
    const bytes = stats.isFile() ? stats.size : 0;
    return [{ name, owner, kind: temporary ? undefined : kind, bytes, modified: stats.mtimeMs }];
  });
}

/** A run that ends just now takes its list with it. */
function keysIn(list: string): string[] {
  try {
    return readFileSync(list, "utf8").split("\n");
  } catch {
    return [];
  }
}

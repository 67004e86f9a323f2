import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { hasCode } from "../common/errors.ts";

export type Release = () => Promise<void>;

const HEARTBEAT_MS = 1000;
/** A lock whose heartbeat stopped this long ago belongs to a killed process, and is taken over. */
const STALE_MS = 6000;
export const LOCK_POLL_MS = 200;

/** Locks `path` against other processes, as the folder `path.lock`. Undefined if one of them holds it. */
export async function tryLock(path: string): Promise<Release | undefined> {
  const { lock } = await import("proper-lockfile");
  try {
    // Losing a lock, as after a laptop's sleep, costs at worst the same work done twice: all writes are atomic.
    const release = await lock(path, { realpath: false, update: HEARTBEAT_MS, stale: STALE_MS, onCompromised() {} });
    return () => release().catch(() => {});
  } catch (error) {
    if (hasCode(error, "ELOCKED")) return undefined;
    throw error;
  }
}

/** Whether a living process holds the lock. Unlike `tryLock`, this writes nothing. */
export function isLocked(path: string): boolean {
  const heartbeat = statSync(`${path}.lock`, { throwIfNoEntry: false })?.mtimeMs;
  return heartbeat !== undefined && Date.now() - heartbeat < STALE_MS;
}

export async function withLock<Result>(path: string, work: () => Result | Promise<Result>): Promise<Result> {
  for (;;) {
    const release = await tryLock(path);
    if (release) return (async () => work())().finally(release);
    await sleep(LOCK_POLL_MS);
  }
}

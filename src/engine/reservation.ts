import { randomUUID } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Cache } from "./cache.ts";
import { tryLock } from "./lock.ts";

/**
 * Does `work` while `gc` leaves these keys alone. They are listed in `ID.wanted`, which is locked for as long as the
 * process lives. Work that is interrupted or fails leaves the list behind, so that what it finished is kept for a while.
 */
export async function whileReserved<Result>(
  cache: Cache,
  keys: string[],
  work: () => Promise<Result>,
): Promise<Result> {
  const id = randomUUID();
  const list = join(cache.folder, `${id}.wanted`);
  const release = await cache.exclusively(() => {
    writeFileSync(list, keys.join("\n"));
    return tryLock(join(cache.folder, id));
  });
  try {
    const result = await work();
    if (cache.holdsAll(keys)) rmSync(list, { force: true });
    return result;
  } finally {
    await release?.();
  }
}

import { randomInt } from "node:crypto";
import { renameSync, rmSync, writeFileSync } from "node:fs";

/**
 * Replaces a file in one step, or throws and leaves it as it was. (The write-file-atomic package will not do: when
 * the disk fills up, it puts a truncated file in place and reports success.)
 */
export function writeWhole(path: string, content: string | Uint8Array, temporary = `${path}.${randomInt(1e12)}`): void {
  try {
    writeFileSync(temporary, content);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

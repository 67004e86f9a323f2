import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { hasCode } from "../common/errors.ts";
import { writeWhole } from "../common/write-whole.ts";
import { toBytes } from "./bytes.ts";

const SEAL_LENGTH = 32;

/** Writes in one step, behind a checksum of the file's name and content. */
export function writeSealed(path: string, value: unknown): void {
  const content = toBytes(value);
  // No fsync: a file torn by a power cut fails its checksum, and is computed again.
  writeWhole(path, Buffer.concat([sealOf(path, content), content]));
}

/** The content, or undefined if the file is missing, cut short, altered or under another's name. */
export function readSealed(path: string): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    const content = bytes.subarray(SEAL_LENGTH);
    return sealOf(path, content).equals(bytes.subarray(0, SEAL_LENGTH)) ? content : undefined;
  } catch (error) {
    if (hasCode(error, "ENOENT")) return undefined;
    throw error;
  }
}

function sealOf(path: string, content: Buffer): Buffer {
  return createHash("sha256").update(basename(path)).update(content).digest();
}

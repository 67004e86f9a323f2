import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { hasCode, InputError, messageOf } from "./errors.ts";
import { significant } from "./words.ts";

interface SizeLimit {
  maxBytes: number;
}

/** Reads a file that a user gave us. Its lines end in `\n`, however it was saved. */
export function readTextFile(path: string, limit: SizeLimit): string {
  return textOf(path, readBytes(path, limit));
}

export function readBytes(path: string, { maxBytes }: SizeLimit): Buffer {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? "this is a folder, not a file." : "this is not a file.");
    if (stats.size > maxBytes)
      throw new Error(`this file has ${megabytes(stats.size)}; the limit is ${megabytes(maxBytes)}.`);
    return readFileSync(path);
  } catch (error) {
    throw new InputError({ message: reasonFor(error), place: { file: path } });
  }
}

export function textOf(path: string, bytes: Buffer): string {
  const text = legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252");
  if (text.includes("\0")) {
    const message = "this is not plain text. Save it as UTF-8 text; from a spreadsheet or SPSS, as CSV.";
    throw new InputError({ message, place: { file: path } });
  }
  return text.replace(/\r{1,2}\n|\r/g, "\n");
}

export function megabytes(bytes: number): string {
  return `${significant(bytes / 2 ** 20)} MB`;
}

function reasonFor(error: unknown): string {
  if (hasCode(error, "ENOENT", "ENOTDIR")) return "there is no such file.";
  return hasCode(error, "EACCES", "EPERM") ? "you do not have permission to read this file." : messageOf(error);
}

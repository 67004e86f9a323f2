import { basename, extname, resolve, sep } from "node:path";
import { canonicalJson, digest } from "../common/digest.ts";
import type { Setting } from "./read/setting.ts";
import { toPlain } from "./read/tree.ts";

/** Folder names of letters, digits and a few marks, perhaps with `/` between. None starts with a dot. */
export const NAME_PATTERN = String.raw`^(?:(?:^|/)[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .,=+()-]*)+$`;
export const NAME_RULE = "a folder name made of letters, digits and _ - . , = + that does not start with a dot";

/** A cell of a sweep under `--set` has two suffixes, and a folder's name may have 255 bytes. */
const LONGEST_SUFFIX = 90;

/** `static` for specs/static.yaml, and `book/static` for specs/book/static.yaml. */
export function nameOfFile(file: string): string {
  const folders = resolve(file).split(sep).slice(0, -1);
  const within = folders.includes("specs") ? folders.slice(folders.lastIndexOf("specs") + 1) : [];
  return [...within, basename(file, extname(file))]
    .map((part) => part.replace(/^[^\p{L}\p{N}_]|[^\p{L}\p{M}\p{N}_ .,=+()-]/gu, "_"))
    .join("/");
}

/** `--eps=beta_1_9--task.blocks=12`. Whatever cannot be spelt out is told apart by a hash. */
export function suffixOf(settings: Setting[]): string {
  const suffix = settings.map(({ path, value }) => `--${labelOf(path, toPlain(value))}`).join("");
  return suffix.length > LONGEST_SUFFIX ? `${suffix.slice(0, LONGEST_SUFFIX)}-${shortHash(suffix)}` : suffix;
}

function labelOf(path: string[], value: unknown): string {
  const key = (path.length === 2 && path[0] === "priors" ? path.slice(1) : path).join(".");
  const text = typeof value === "string" ? value : canonicalJson(value);
  const label = `${key}=${text.replace(/\s*[(,]\s*/g, "_").replace(/\)$/, "")}`;
  if (/^[\w.=+-]*\w$/.test(label)) return label;
  const gist = typeof value === "string" ? basename(text, extname(text)) : text;
  return `${key}=${gist.slice(0, 40)}-${shortHash(text)}`.replace(/[^\w.=+-]+/g, "_");
}

function shortHash(text: string): string {
  return digest(text).slice(0, 6);
}

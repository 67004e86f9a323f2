import { closeSync, mkdirSync, openSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { InputError } from "../common/errors.ts";

/** Content to append, by path. */
export type Pieces = Record<string, string | Uint8Array>;

/** Refuses an `--out` that is taken by the other kind of thing, before any work is done. */
export function requireFreeFor(kind: "file" | "folder", out: string): void {
  const found = statSync(out, { throwIfNoEntry: false });
  if (found && found.isDirectory() !== (kind === "folder")) {
    throw new InputError(`--out: expected a ${kind}, but ${out} is a ${found.isDirectory() ? "folder" : "file"}.`);
  }
}

/** Writes files piece by piece under other names, and puts them in place only when all are whole. */
export async function writeInPieces(source: AsyncIterable<Pieces> | Pieces[]): Promise<string[]> {
  const handles = new Map<string, number>();
  const partial = (path: string): string => `${path}.partial`;
  const closeAll = (): void => {
    for (const handle of handles.values()) closeSync(handle);
  };
  try {
    for await (const pieces of source) {
      for (const [path, content] of Object.entries(pieces)) {
        if (!handles.has(path)) {
          mkdirSync(dirname(path), { recursive: true });
          handles.set(path, openSync(partial(path), "w"));
        }
        writeFileSync(handles.get(path) as number, content);
      }
    }
  } catch (error) {
    closeAll();
    for (const path of handles.keys()) rmSync(partial(path), { force: true });
    throw error;
  }
  closeAll();
  for (const path of handles.keys()) renameSync(partial(path), path);
  return [...handles.keys()];
}

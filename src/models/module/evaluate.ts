import { createRequire, isBuiltin } from "node:module";
import { compileFunction } from "node:vm";
import { InputError, messageOf } from "../../common/errors.ts";
import * as api from "./api.ts";

/** A user's file, which travels inside the resolved spec. */
export interface ModuleSource {
  name: string;
  source: string;
}

/** Runs the file and returns its default export. Throws an `InputError`. */
export async function evaluate({ name, source }: ModuleSource): Promise<unknown> {
  const { transform } = await import("sucrase");
  const module: { exports: { default?: unknown } } = { exports: {} };
  try {
    // Sucrase strips types and keeps every statement on its line, so errors point into the user's own text.
    const { code } = transform(source, { transforms: ["typescript", "imports"], disableESTransforms: true });
    compileFunction(code, ["module", "exports", "require"], { filename: name })(module, module.exports, importByName);
  } catch (error) {
    const line = (error as { loc?: { line: number } } | undefined)?.loc?.line ?? lineOf(error, name);
    const excerpt = line === undefined ? undefined : source.split(/\r?\n/)[line - 1];
    const message = `this model cannot be loaded: ${messageOf(error).replace(/ \(\d+:\d+\)$/, "")}`;
    throw new InputError({ message, place: { file: name, line, excerpt } });
  }
  return module.exports.default ?? module.exports;
}

/** The innermost line of the user's file that an error passed through. */
export function lineOf(error: unknown, name: string): number | undefined {
  const frames = error instanceof Error ? (error.stack ?? "").split("\n") : [];
  const frame = frames.find(
    (text) => text.startsWith(`${name}:`) || text.includes(` ${name}:`) || text.includes(`(${name}:`),
  );
  return frame === undefined ? undefined : Number.parseInt(frame.split(`${name}:`)[1], 10) || undefined;
}

/** Other files would be missing from the cache key and from the run folder. */
function importByName(specifier: string): unknown {
  if (specifier === "rulepf") return api;
  if (isBuiltin(specifier)) return createRequire(import.meta.url)(specifier);
  throw new Error(
    `it imports "${specifier}", but a model is one file, which can import only "rulepf" and Node's own modules.`,
  );
}

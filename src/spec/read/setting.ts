import { InputError, type Place } from "../../common/errors.ts";
import { SPEC_LIMITS } from "../limits.ts";
import { mergeSpecs } from "./merge.ts";
import { nested, nodeAt, type SpecNode, toTree } from "./tree.ts";
import { parseYaml } from "./yaml.ts";

/** One key given a value from outside the spec's own lines: by `--set`, or by a cell of a sweep. */
export interface Setting {
  path: string[];
  value: SpecNode;
}

/** Parses the `key.path=value` of `--set`. The value is YAML, and its paths are relative to the working directory. */
export function parseSetting(text: string): Setting {
  const placeAt = (column: number): Place => ({ file: "--set", line: 1, column, excerpt: text });
  const equals = text.indexOf("=");
  const path = parseKeyPath(text.slice(0, Math.max(0, equals)));
  if (!path || text.slice(equals + 1).trim() === "") {
    throw new InputError({ message: "expected key.path=value, such as task.blocks=12.", place: placeAt(1) });
  }
  // YAML would take a pattern such as *.csv for an alias, of which there can be none here.
  const yaml = text.slice(equals + 1).replace(/^\*.*/, (pattern) => JSON.stringify(pattern));
  const value = parseYaml(yaml, process.cwd(), (_, column) => placeAt(equals + 1 + column));
  return { path, value };
}

/** A setting that a command makes from its own arguments. */
export function givenSetting(path: string[], value: unknown): Setting {
  return { path, value: toTree(value, { folder: process.cwd(), locate: () => ({ file: "command line" }) }) };
}

export function applySettings(spec: SpecNode, settings: Setting[]): SpecNode {
  // A new type starts its mapping afresh, so types go in first, or they would undo the settings before them.
  const types = settings.filter(({ path, value }) => path.at(-1) === "type" || nodeAt(value, ["type"]));
  return [...types, ...settings].reduce((merged, { path, value }) => mergeSpecs(merged, nested(path, value)), spec);
}

export function parseKeyPath(text: string): string[] | undefined {
  const keys = text.split(".").map((key) => key.trim());
  return keys.includes("") || keys.length > SPEC_LIMITS.nesting ? undefined : keys;
}

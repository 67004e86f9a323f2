import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { InputError } from "../../common/errors.ts";
import { readTextFile } from "../../common/text-file.ts";
import { SPEC_LIMITS } from "../limits.ts";
import { mergeSpecs } from "./merge.ts";
import { nodeAt, placeOf, type SpecNode, without } from "./tree.ts";
import { parseYaml } from "./yaml.ts";

/** A spec file, merged over the files that it extends. */
export function readSpecFile(file: string, extendedBy: string[] = []): SpecNode {
  const spec = parseFile(file);
  const parent = nodeAt(spec, ["extends"]);
  if (!parent) return spec;
  const refuse = (message: string): never => {
    throw new InputError({ message: `extends: ${message}`, place: placeOf(parent) });
  };
  if (typeof parent.content !== "string") return refuse("expected the path of one other spec file.");
  const parentFile = isAbsolute(parent.content) ? parent.content : join(dirname(file), parent.content);
  const chain = [...extendedBy, file];
  if (chain.some((link) => resolve(link) === resolve(parentFile))) {
    refuse(`these files extend each other in a circle: ${[...chain, parentFile].join(" → ")}.`);
  }
  if (chain.length > SPEC_LIMITS.extendsDepth)
    refuse(`the chain is longer than the limit of ${SPEC_LIMITS.extendsDepth} files.`);
  if (!existsSync(parentFile)) refuse(`there is no file ${parentFile}.`);
  // A name belongs to one file: inheriting it would put two specs in one folder.
  return mergeSpecs(without(readSpecFile(parentFile, chain), ["name"]), without(spec, ["extends"]));
}

function parseFile(file: string): SpecNode {
  const text = readTextFile(file, { maxBytes: SPEC_LIMITS.bytes });
  const lines = text.split("\n");
  const spec = parseYaml(text, dirname(resolve(file)), (line, column) => ({
    file,
    line,
    column,
    excerpt: lines[line - 1],
  }));
  if (spec.content instanceof Map) return spec;
  const found = spec.content === null ? "this file is empty" : "this file is not a list of settings";
  throw new InputError({ message: `${found}. A spec starts like this: model: { type: rule_filter }`, place: { file } });
}

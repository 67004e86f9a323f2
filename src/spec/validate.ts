import { resolve } from "node:path";
import type { KeyPath } from "../common/schema.ts";
import { describeErrors, pointerOf } from "./describe-errors.ts";
import type { LocatedSpec } from "./located.ts";
import { entriesOf, nodeAt, type SpecNode, toPlain, without } from "./read/tree.ts";
import type { Spec } from "./schema.ts";
import { type PathVisitor, validator } from "./validator.ts";

export interface Validated {
  spec: Spec;
  /** The keys that hold paths, which are now absolute. */
  paths: string[][];
}

/**
 * Checks a spec against the schema and fills in its defaults. Bad keys are reported and then left out, so that the
 * rest can still be checked. Undefined if what remains is no spec.
 */
export function validate(located: LocatedSpec): Validated | undefined {
  const emptySections = entriesOf(located.tree).filter(([, node]) => node.content === null);
  let tree = emptySections.reduce((rest, [key]) => without(rest, [key]), located.tree);
  const first = check(tree);
  if (first) return first;
  for (const { pointer, message, isKey } of describeErrors(validator().errors ?? [])) {
    const key = keyPathOf(tree, pointer);
    if (isKey) located.badKey(key, message);
    else located.problem(key, message);
    tree = without(tree, pointer);
  }
  return check(tree);
}

function check(tree: SpecNode): Validated | undefined {
  const spec = toPlain(tree) as Spec;
  const paths: string[][] = [];
  const makeAbsolute: PathVisitor = {
    visitPath(instancePath, holder, key) {
      const pointer = pointerOf(instancePath);
      holder[key] = resolve(nodeAt(tree, pointer)?.source.folder ?? "", holder[key]);
      paths.push(pointer);
    },
  };
  return validator().call(makeAbsolute, spec) ? { spec, paths } : undefined;
}

function keyPathOf(tree: SpecNode, pointer: string[]): KeyPath {
  return pointer.map((key, depth) =>
    Array.isArray(nodeAt(tree, pointer.slice(0, depth))?.content) ? Number(key) : key,
  );
}

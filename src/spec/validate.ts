import { resolve } from "node:path";
import { Ajv, type ValidateFunction } from "ajv";
import type { DataValidationCxt } from "ajv/dist/types/index.js";
import { once } from "../common/lists.ts";
import type { KeyPath } from "../common/schema.ts";
import { describeErrors, pointerOf } from "./describe-errors.ts";
import type { LocatedSpec } from "./located.ts";
import { entriesOf, nodeAt, type SpecNode, toPlain, without } from "./read/tree.ts";
import { SPEC_SCHEMA, type Spec } from "./schema.ts";

export interface Validated {
  spec: Spec;
  /** The keys that hold paths, which are now absolute. */
  paths: string[][];
}

interface Pass {
  tree: SpecNode;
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
  const pass: Pass = { tree, paths: [] };
  const spec = toPlain(tree) as Spec;
  return validator().call(pass, spec) ? { spec, paths: pass.paths } : undefined;
}

const validator = once((): ValidateFunction => {
  // The schema is our own, and a test checks it, so start-up need not.
  const quickStart = { meta: false, validateSchema: false, strict: false, code: { optimize: false } };
  const ajv = new Ajv({
    ...quickStart,
    strictNumbers: true,
    allErrors: true,
    verbose: true,
    useDefaults: true,
    passContext: true,
  });
  ajv.addKeyword({ keyword: "path", type: "string", schema: false, modifying: true, validate: makeAbsolute });
  return ajv.compile(SPEC_SCHEMA);
});

function makeAbsolute(this: Pass, path: string, at?: DataValidationCxt): boolean {
  if (!at) return true;
  const pointer = pointerOf(at.instancePath);
  at.parentData[at.parentDataProperty] = resolve(nodeAt(this.tree, pointer)?.source.folder ?? "", path);
  this.paths.push(pointer);
  return true;
}

function keyPathOf(tree: SpecNode, pointer: string[]): KeyPath {
  return pointer.map((key, depth) =>
    Array.isArray(nodeAt(tree, pointer.slice(0, depth))?.content) ? Number(key) : key,
  );
}

import { _, Ajv, type Options, type ValidateFunction } from "ajv";
import { once } from "../common/lists.ts";
import { SPEC_SCHEMA } from "./schema.ts";

/** The `this` of a validator. */
export interface PathVisitor {
  /** Called for each value that is a path, with the mapping or list that holds it. */
  visitPath(instancePath: string, holder: Record<string, string>, key: string): void;
}

/** For the command, the build replaces this module by the code that this generates, which saves its time. */
export const validator = once((): ValidateFunction => createAjv().compile(SPEC_SCHEMA));

export function createAjv(code: Options["code"] = { optimize: false }): Ajv {
  // The schema is our own, and a test checks it.
  const unchecked = { meta: false, validateSchema: false, strict: false };
  const options = { strictNumbers: true, allErrors: true, verbose: true, useDefaults: true, passContext: true };
  return new Ajv({ ...unchecked, ...options, code }).addKeyword({
    keyword: "path",
    type: "string",
    code({ gen, it }) {
      gen.code(_`this.visitPath(instancePath + ${it.errorPath}, ${it.parentData}, ${it.parentDataProperty})`);
    },
  });
}

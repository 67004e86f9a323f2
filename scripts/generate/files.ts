import { SPEC_SCHEMA } from "../../src/spec/schema.ts";
import { specReference } from "./spec-reference.ts";

/** What is derived from the declarations in src/, by path. A test checks that the committed copies are current. */
export const GENERATED_FILES: Record<string, string> = {
  "schema/spec.schema.json": `${JSON.stringify(SPEC_SCHEMA, null, 2)}\n`,
  "docs/spec-reference.md": specReference(SPEC_SCHEMA),
};

// Writes the schema for editors from the declarations in src/. Run by `npm run generate`.
import { writeFileSync } from "node:fs";
import { SPEC_SCHEMA } from "../dist/spec/schema.js";

writeFileSync("schema/spec.schema.json", `${JSON.stringify(SPEC_SCHEMA, null, 2)}\n`);

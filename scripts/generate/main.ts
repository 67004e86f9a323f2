import { writeFileSync } from "node:fs";
import { GENERATED_FILES } from "./files.ts";

for (const [path, content] of Object.entries(GENERATED_FILES)) writeFileSync(path, content);

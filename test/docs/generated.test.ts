import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { GENERATED_FILES } from "../../scripts/generate/files.ts";
import { packageFile } from "../../src/common/package.ts";

test.each(Object.keys(GENERATED_FILES))("%s is current (npm run generate)", (path) => {
  expect(readFileSync(packageFile(path), "utf8")).toBe(GENERATED_FILES[path]);
});

test("every key has a description", () => {
  const undescribed = GENERATED_FILES["docs/spec-reference.md"].split("\n").filter((line) => line.endsWith("|  |"));
  expect(undescribed).toEqual([]);
});

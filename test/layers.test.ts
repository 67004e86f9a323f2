import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { packageFile } from "../src/common/package.ts";

/** As in docs/architecture.md. A folder may import only from those before it. */
const LAYERS =
  "common stats rules engine experiment findings data models networks inference workflow comparison group checks report spec plan runs remote cli".split(
    " ",
  );

test("imports run one way", () => {
  const rank = (file) => LAYERS.indexOf(file.split("/")[0]);
  const files = globSync("*/**/*.ts", { cwd: packageFile("src") });
  const upward = files.flatMap((file) =>
    [...readFileSync(packageFile(`src/${file}`), "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)]
      .map(([, path]) => posix.join(posix.dirname(file), path))
      .filter((imported) => rank(imported) > rank(file))
      .map((imported) => `${file} → ${imported}`),
  );
  expect(files.filter((file) => rank(file) < 0)).toEqual([]);
  expect(upward).toEqual([]);
});

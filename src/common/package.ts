import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** A file that ships with rulepf, such as `templates/report.html`. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

type Versions = Record<string, string>;

export const packageInfo: { version: string; dependencies: Versions; peerDependencies: Versions } = JSON.parse(
  readFileSync(packageFile("package.json"), "utf8"),
);

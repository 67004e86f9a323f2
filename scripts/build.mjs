import { rmSync, statSync } from "node:fs";
import { basename } from "node:path";
import { execa } from "execa";
import { globSync } from "tinyglobby";

const INLINE_TAGS = "./scripts/inline-tags.mjs";
const run = execa({ preferLocal: true, stdio: "inherit" });
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

for (const path of globSync("dist/*", { onlyFiles: false, ignore: "dist/wasm" })) rmSync(path, { recursive: true });
await Promise.all([run`tsc --noCheck`, ...globSync("assembly/*", { onlyDirectories: true }).map(compileKernel)]);
await import("./bundle-command.mjs");

/** Only when out of date, since each takes longer than all the TypeScript. */
async function compileKernel(folder) {
  const name = basename(folder);
  const output = `dist/wasm/${name}.wasm`;
  const inputs = globSync([folder, "asconfig.json", INLINE_TAGS, "package-lock.json"]);
  if (inputs.every((input) => changedAt(input) < changedAt(output))) return;
  await run`asc assembly/${name}/index.ts --target ${name} --transform ${INLINE_TAGS} --outFile ${output}`;
}

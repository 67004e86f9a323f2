import { readdirSync, rmSync } from "node:fs";
import { execa } from "execa";

const run = execa({ preferLocal: true, stdio: "inherit" });

rmSync("dist", { recursive: true, force: true });
await Promise.all([
  run`tsc --noCheck`,
  ...readdirSync("assembly").map(
    (name) => run`asc assembly/${name}/index.ts --target ${name} --outFile dist/wasm/${name}.wasm`,
  ),
]);
await import("./bundle-command.mjs");

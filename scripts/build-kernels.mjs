// Compiles kernels/ to WebAssembly. The file goes beside its loader in src/, where the tests find it too.
import { copyFileSync, readdirSync, statSync } from "node:fs";

const BINARY = "networks/backends/wasm/kernels.wasm";
// Warning 112 is about passing vectors to JavaScript, which no kernel does.
const FLAGS =
  "-O3 --noAssert --enable simd --runtime stub --importMemory --noExportMemory --use abort= --disableWarning 112";

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const sources = ["scripts/build-kernels.mjs", ...readdirSync("kernels").map((name) => `kernels/${name}`)];

if (sources.some((source) => changedAt(source) >= changedAt(`src/${BINARY}`))) {
  const { main } = await import("assemblyscript/asc");
  const { error } = await main(["kernels/index.ts", "-o", `src/${BINARY}`, ...FLAGS.split(" ")], {
    stderr: process.stderr,
  });
  if (error) throw error;
}
copyFileSync(`src/${BINARY}`, `dist/${BINARY}`);

// `npm run bench` runs every case, and `npm run bench -- specs` only cases/specs.ts. Exits 1 if a target is missed.
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { significant } from "../src/common/words.ts";
import { Bench, type Case, type Measurement } from "./harness.ts";

const all = readdirSync(new URL("cases", import.meta.url)).map((file) => basename(file, ".ts"));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const folder = mkdtempSync(join(tmpdir(), "rulepf-bench-"));

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
try {
  for (const name of chosen) {
    console.log(`\n${name}`);
    const { default: run }: { default: Case } = await import(`./cases/${name}.ts`);
    await run(new Bench(folder, show));
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}

function show({ name, value, unit, atMost, atLeast }: Measurement): void {
  const isMet = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  const target = [atMost !== undefined && `at most ${atMost}`, atLeast !== undefined && `at least ${atLeast}`]
    .filter(Boolean)
    .join(", ");
  if (!isMet) process.exitCode = 1;
  console.log(`  ${name.padEnd(64)} ${`${significant(value)} ${unit}`.padEnd(18)} ${target}${isMet ? "" : "  MISSED"}`);
}
